package page_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/traitlens/traitlens/internal/testenv"
)

type object = map[string]any

// firefox is a WebDriver BiDi session. Events are read while a command waits for its answer.
type firefox struct {
	socket   *websocket.Conn
	commands int
	onEvent  func(method string, params json.RawMessage)
}

func startFirefox(t *testing.T) browser {
	home := t.TempDir()
	cmd := exec.Command(testenv.Program(t, "firefox-esr"), "--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0")
	cmd.Env = append(os.Environ(), "HOME="+home)
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	stuck := time.AfterFunc(10*time.Minute, func() { _ = cmd.Process.Kill() })
	f := &firefox{onEvent: func(string, json.RawMessage) {}}
	t.Cleanup(func() {
		if f.socket == nil || f.call("browser.close", object{}, nil) != nil {
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
		stuck.Stop()
	})
	var address string
	for lines := bufio.NewScanner(stderr); address == "" && lines.Scan(); {
		_, address, _ = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	f.socket, _, err = websocket.Dial(t.Context(), address+"/session", nil) //nolint:bodyclose // the socket owns it
	must(t, err)
	f.socket.SetReadLimit(-1)
	must(t, f.call("session.new", object{"capabilities": object{}}, nil))
	must(t, f.call("session.subscribe", object{"events": []string{"log.entryAdded", "network.beforeRequestSent"}}, nil))

	return func(t *testing.T, requested, complain func(string)) driver {
		tab := &firefoxTab{firefox: f}
		must(t, f.call("browsingContext.create", object{"type": "tab"}, tab))
		t.Cleanup(func() { must(t, tab.inTab("browsingContext.close", object{}, nil)) })
		f.onEvent = func(method string, params json.RawMessage) {
			var event struct {
				Text    string
				Request struct{ URL string }
			}
			if must(t, json.Unmarshal(params, &event)); method == "log.entryAdded" {
				complain("logged: " + event.Text)
			} else if !strings.HasPrefix(event.Request.URL, "data:font/") { // Firefox's own, for the arrow of a fold
				requested(event.Request.URL)
			}
		}
		return tab
	}
}

func (f *firefox) call(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	f.commands++
	if err := wsjson.Write(ctx, f.socket, object{"id": f.commands, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var m struct {
			Type, Method, Error, Message string
			Params, Result               json.RawMessage
		}
		switch err := wsjson.Read(ctx, f.socket, &m); {
		case err != nil:
			return err
		case m.Type == "event":
			f.onEvent(m.Method, m.Params)
		case m.Type == "error":
			return fmt.Errorf("%s: %s: %s", method, m.Error, m.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(m.Result, result)
		}
	}
}

type firefoxTab struct {
	*firefox
	Context string
}

func (f *firefoxTab) inTab(method string, params object, result any) error {
	params["context"] = f.Context
	return f.call(method, params, result)
}

func (f *firefoxTab) navigate(address, preload string) error {
	return errors.Join(
		f.call("script.addPreloadScript", object{"functionDeclaration": "() => {" + preload + "}", "contexts": []string{f.Context}}, nil),
		f.inTab("browsingContext.navigate", object{"url": address, "wait": "complete"}, nil))
}

func (f *firefoxTab) evaluate(expression string) (string, error) {
	var answer struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": expression, "target": object{"context": f.Context}, "awaitPromise": true}, &answer)
	if answer.ExceptionDetails != nil {
		err = errors.New(answer.ExceptionDetails.Text)
	}
	return answer.Result.Value, err
}

func (f *firefoxTab) resize(width, height int) error {
	return f.inTab("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}}, nil)
}

var webDriverKeys = strings.NewReplacer(kb.Tab, "\uE004", kb.Enter, "\uE006", kb.Escape, "\uE00C", kb.End, "\uE010", kb.Home, "\uE011",
	kb.ArrowLeft, "\uE012", kb.ArrowRight, "\uE014", kb.ArrowDown, "\uE015")

func (f *firefoxTab) keys(keys string) error {
	actions := []object{}
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return f.inTab("input.performActions", object{"actions": []object{{"type": "key", "id": "keys", "actions": actions}}}, nil)
}

func (f *firefoxTab) stroke(with pointer, path ...point) error {
	var actions []object
	for i, p := range path {
		if actions = append(actions, object{"type": "pointerMove", "x": int(p.X), "y": int(p.Y)}); i == 0 {
			actions = append(actions, object{"type": "pointerDown", "button": 0})
		}
	}
	source := object{"type": "pointer", "id": with, "parameters": object{"pointerType": with}, "actions": append(actions, object{"type": "pointerUp", "button": 0})}
	return f.inTab("input.performActions", object{"actions": []object{source}}, nil)
}

func (f *firefoxTab) print() ([]byte, error) {
	var pdf struct{ Data []byte }
	err := f.inTab("browsingContext.print", object{}, &pdf)
	return pdf.Data, err
}
