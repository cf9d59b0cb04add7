package lsp

import (
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/server/internal/lspclient"
)

func wantCode(t *testing.T, err error, code jsonrpc2.Code) {
	t.Helper()
	if failure, ok := errors.AsType[*jsonrpc2.Error](err); !ok || failure.Code != code {
		t.Errorf("got the error %v, want one with the code %d", err, code)
	}
}

func (e *editor) end() error {
	e.t.Helper()
	check(e.t, e.Flush())
	select {
	case err := <-e.ended:
		return err
	case <-time.After(30 * time.Second):
		e.t.Fatal("the server did not end")
		return nil
	}
}

func TestLifecycle(t *testing.T) {
	e := launch(t, quickDebounce)
	early := e.open("Early.java", sample(t))
	_, err := e.Call("textDocument/codeLens", early.Params(nil))
	wantCode(t, err, jsonrpc2.ServerNotInitialized)
	_, err = e.Call("initialize", []int{1})
	wantCode(t, err, jsonrpc2.InvalidParams)

	e.initialize(object{})
	if lenses := e.codeLenses(early); lenses != nil {
		t.Errorf("a document opened before initialize has the lenses %v", lenses)
	}
	_, err = e.Call("initialize", object{})
	wantCode(t, err, jsonrpc2.InvalidRequest)

	if response, err := e.Call("shutdown", nil); err != nil || string(response.Body) != "null" {
		t.Errorf("shutdown gave %s, %v", response.Body, err)
	}
	_, err = e.Call("textDocument/codeLens", early.Params(nil))
	wantCode(t, err, jsonrpc2.InvalidRequest)
	e.Notify("exit", nil)
	check(t, e.end())
}

func TestExitWithoutShutdownFails(t *testing.T) {
	e := start(t, able)
	e.Notify("exit", nil)
	if e.end() == nil {
		t.Error("the server ended with no error")
	}
}

func TestEndsWhenItsInputDoes(t *testing.T) {
	e := start(t, able)
	e.lenses(e.open("Shelf.java", sample(t)))
	check(t, e.Flush())
	check(t, e.input.Close())
	check(t, e.end())
}

func TestEndsWithTheEditorsProcess(t *testing.T) {
	t.Parallel()
	parent := exec.Command(testenv.Program(t, "sleep"), "60")
	check(t, parent.Start())
	e := launch(t, quickDebounce)
	e.call("initialize", object{"processId": parent.Process.Pid}, nil)
	byFlag := launchWith(t, Options{ClientPID: parent.Process.Pid}).initialize(bare)
	check(t, parent.Process.Kill())
	_ = parent.Wait() // it was killed
	check(t, e.end())
	check(t, byFlag.end())
}

func TestAdvertisesOnlyWhatItDoes(t *testing.T) {
	var result struct{ Capabilities object }
	// Lua cannot tell an empty object from an empty list.
	launch(t, quickDebounce).call("initialize", object{"processId": nil, "rootUri": nil, "capabilities": object{"window": []int{}}}, &result)
	want := []string{"codeActionProvider", "codeLensProvider", "executeCommandProvider", "hoverProvider",
		"inlayHintProvider", "positionEncoding", "textDocumentSync", "workspace"}
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(result.Capabilities))); diff != "" {
		t.Error(diff)
	}
	if got := result.Capabilities["positionEncoding"]; got != "utf-16" {
		t.Errorf("the encoding is %v where none was offered", got)
	}
}

func TestOutlivesBadMessages(t *testing.T) {
	e := start(t, object{})
	b := e.open("Shelf.java", sample(t))
	want := e.lenses(b)
	request := func(method, params string) string {
		return fmt.Sprintf(`{"jsonrpc":"2.0","id":"bad","method":%q,"params":%s}`, method, strings.ReplaceAll(params, "URI", `"`+b.URI+`"`))
	}
	for body, code := range map[string]jsonrpc2.Code{
		``: jsonrpc2.ParseError, `{"jsonrpc":`: jsonrpc2.ParseError, "\x00\xff": jsonrpc2.ParseError,
		`[]`: jsonrpc2.InvalidRequest, `{"id":1,"method":"shutdown"}`: jsonrpc2.InvalidRequest,
		`{"jsonrpc":"2.0","id":1,"method":7}`:                                                              jsonrpc2.InvalidRequest,
		request("textDocument/definition", `{}`):                                                           jsonrpc2.MethodNotFound,
		request("$/anything", `{}`):                                                                        jsonrpc2.MethodNotFound,
		request("textDocument/didClose", `{"textDocument":{"uri":URI}}`):                                   jsonrpc2.MethodNotFound,
		request("textDocument/codeLens", `null`):                                                           jsonrpc2.InvalidParams,
		request("textDocument/codeLens", `{}`):                                                             jsonrpc2.InvalidParams,
		request("textDocument/codeLens", `{"textDocument":7}`):                                             jsonrpc2.InvalidParams,
		request("textDocument/codeLens", strings.Repeat("[", 100_000)+strings.Repeat("]", 100_000)):        jsonrpc2.InvalidParams,
		request("textDocument/hover", `{"textDocument":{"uri":URI},"position":{"line":-1,"character":0}}`): jsonrpc2.InvalidParams,
		request("textDocument/hover", `{"textDocument":{"uri":URI},"position":{"line":"1"}}`):              jsonrpc2.InvalidParams,
		request("codeAction/resolve", `{"title":"x","data":7}`):                                            jsonrpc2.InvalidParams,
		request("workspace/executeCommand", `{"command":"traitlens.describe"}`):                            jsonrpc2.InvalidParams,
		request("workspace/executeCommand", `{"command":"java.clean"}`):                                    jsonrpc2.InvalidParams,
	} {
		e.QueueRaw([]byte(body))
		response, err := e.Await(func(m lspclient.Message) bool { return m.Method == "" })
		check(t, err)
		t.Logf("%.100s", body)
		wantCode(t, response.Err, code)
	}

	change := func(changes ...any) {
		e.Notify("textDocument/didChange", b.Params(object{"contentChanges": changes}))
	}
	position := func(line any) object { return object{"line": line, "character": 0} }
	change(object{"range": object{"start": position(-1), "end": position(3)}, "text": "x"})
	change(object{"range": object{"start": position(0), "end": position(3)}, "text": ""}, object{"text": 7})
	change(object{"range": object{"start": position(0), "end": position(3)}})
	change(nil)
	e.Notify("textDocument/didChange", object{"textDocument": object{"uri": "file:///Unopened.java"}, "contentChanges": []object{{"text": ""}}})
	for _, method := range []string{"textDocument/didOpen", "textDocument/didClose", "textDocument/didSave", "$/cancelRequest", "nonsense",
		"workspace/didChangeConfiguration", "workspace/didChangeWatchedFiles", "workspace/didChangeWorkspaceFolders"} {
		for _, params := range []any{nil, object{}, []int{1}, object{"textDocument": object{"uri": "%%:["}, "settings": 7, "changes": []object{{"uri": ""}}}} {
			e.Notify(method, params)
		}
	}
	e.QueueRaw([]byte(`{"jsonrpc":"2.0","id":999,"result":null}`))
	check(t, e.Flush())
	_, err := e.input.WriteString("noise\r\n\r\nContent-Length: -5\r\n\r\nContent-Length: 2\r\n\r\n{} and more")
	check(t, err)
	if got := e.lenses(b); got != want {
		t.Errorf("after bad messages the lenses are\n%s\nwant\n%s", got, want)
	}
}

func TestCancelledRequestsAreAnswered(t *testing.T) {
	e := start(t, able)
	b := e.open("Shelf.java", sample(t))
	waiting := map[jsonrpc2.ID]bool{}
	for range 20 {
		id := e.Request("traitlens/previewRestyle", b.Params(object{"habit": "indentation", "way": "tab"}))
		number, _ := id.Number()
		e.Notify("$/cancelRequest", object{"id": number})
		b.Edit(source.Replace(0, 0, "\n"))
		waiting[id] = true
	}
	_, err := e.Await(func(m lspclient.Message) bool {
		if check(t, m.Err); m.Method == "" {
			delete(waiting, m.ID)
		}
		return len(waiting) == 0
	})
	check(t, err)
}

func TestAnswersWithTheClientsURI(t *testing.T) {
	for _, uri := range []string{
		"file:///C:/Users/Zo%C3%AB%20B/Shelf.java", "file:///c%3A/Users/Shelf.java", "file://Server/share/Shelf.java",
		`file:///none/a b/é"\/Shelf.java`, "file:/none/Shelf.java", "untitled:Untitled-1",
	} {
		for _, capabilities := range []object{bare, {"workspace": able["workspace"], "textDocument": object{"codeAction": object{"codeActionLiteralSupport": literals}}}} {
			e := start(t, capabilities)
			b := e.open(uri, sample(t))
			if got := e.codeLenses(b)[0].Command.Arguments[0]; string(got) != string(encode(uri)) {
				t.Errorf("the lens of %s is for %s", uri, got)
			}
			e.eventually("diagnostics for "+uri, func() (string, bool) {
				_, published := e.diagnostics(b)
				return fmt.Sprintf("%s", e.Heard), published
			})
			e.choose(b, e.action(b, "isEmpty", "braces"))
		}
	}
}

func TestLensCommands(t *testing.T) {
	for command, capabilities := range map[string]object{"traitlens.showProfile": able, "traitlens.describe": {}} {
		e := start(t, capabilities)
		e.write("Other.java", sample(t))
		b := e.open("Shelf.java", sample(t))
		e.awaitText("Project, 2 files", func() string { return e.lenses(b) })
		lenses := e.codeLenses(b)
		for i, lens := range []protocol.CodeLens{lenses[0], lenses[len(lenses)-1], lenses[1]} {
			want := command + " " + `["` + b.URI + `"` + []string{"", `,"project"`, ",8"}[i] + "]"
			if got := lens.Command.Command + " " + string(encode(lens.Command.Arguments)); got != want {
				t.Errorf("lens %d runs %s, want %s", i, got, want)
			}
			if command == "traitlens.describe" {
				e.Heard = nil
				e.call("workspace/executeCommand", object{"command": command, "arguments": lens.Command.Arguments}, nil)
				e.awaitText([]string{"guessing the average", "the cohort's authors", "thick()"}[i], e.messages)
			}
		}
	}
}

func TestAFixForChangedTextIsRefused(t *testing.T) {
	e := start(t, able)
	b := e.open("Shelf.java", sample(t))
	action := e.action(b, "isEmpty", "braces")
	b.Edit(source.Replace(0, 0, "\n"))
	_, err := e.Call("codeAction/resolve", action)
	wantCode(t, err, protocol.CodeContentModified)

	b.Close()
	e.open("Shelf.java", "\n"+sample(t)) // with the version of the first
	_, err = e.Call("codeAction/resolve", action)
	wantCode(t, err, protocol.CodeContentModified)
}

func TestActionsGoByKindAndTrigger(t *testing.T) {
	e := start(t, able)
	b := e.open("Shelf.java", sample(t))
	for _, c := range []struct {
		at      string
		context object
		want    string
	}{
		{"import", object{"triggerKind": 2}, ""},
		{"isEmpty", object{"triggerKind": 2}, "quickfix"},
		{"isEmpty", object{"triggerKind": 1}, "quickfix source.fixAll.traitlens"},
		{"import", object{"triggerKind": 1}, "source.fixAll.traitlens refactor.rewrite.traitlens"},
		{"isEmpty", object{"triggerKind": 2, "only": []string{"source.fixAll"}}, "source.fixAll.traitlens"},
		{"isEmpty", object{"only": []string{"refactor"}}, "refactor.rewrite.traitlens"},
		{"isEmpty", object{"only": []string{"source.organizeImports", "quick"}}, ""},
	} {
		var kinds []string
		for _, action := range e.actions(b, c.at, c.context) {
			kinds = append(kinds, action["kind"].(string))
		}
		if got := strings.Join(slices.Compact(kinds), " "); got != c.want {
			t.Errorf("at %s with %v: got %q, want %q", c.at, c.context, got, c.want)
		}
	}
}

func TestDiagnosticsWaitForTheDebounceAndGoWithTheDocument(t *testing.T) {
	e := launch(t, endlessDebounce).initialize(able)
	b := e.open("Shelf.java", sample(t))
	count := func() string { return fmt.Sprint(len(e.heard("textDocument/publishDiagnostics")), " published") }
	e.awaitText("1 published", count)
	e.replace(b, "room = room", "room=room")
	e.lenses(b)
	e.configure(object{"inlayHints": true})
	e.awaitText("1", func() string { return fmt.Sprint(len(e.heard("workspace/inlayHint/refresh"))) })
	time.Sleep(100 * time.Millisecond)
	if got := count(); got != "1 published" {
		t.Errorf("%s while typing went on", got)
	}
	b.Close()
	e.awaitText("2 published", count)
	if last, _ := e.diagnostics(b); len(last) > 0 {
		t.Errorf("a closed document keeps %v", last)
	}
}

func TestAPanicCostsOneAnswer(t *testing.T) {
	e := launch(t, endlessDebounce).initialize(object{})
	b := e.open("untitled:Shelf", sample(t))
	want := e.lenses(b)
	e.awaitText("1", func() string { return fmt.Sprint(len(e.heard("textDocument/publishDiagnostics"))) })

	e.server.settings.Store(nil)
	b.Edit(source.Replace(0, 0, "\n"))
	for _, method := range []string{"textDocument/codeLens", "textDocument/codeAction"} { // one quick, one slow
		_, err := e.Call(method, b.Params(nil))
		wantCode(t, err, jsonrpc2.InternalError)
	}

	e.server.settings.Store(&defaultSettings)
	b.Edit(source.Replace(0, 1, ""))
	if got := e.lenses(b); got != want {
		t.Errorf("after a panic the lenses are\n%s\nwant\n%s", got, want)
	}
	e.log.Lock()
	defer e.log.Unlock()
	if !strings.Contains(e.log.String(), "internal error") {
		t.Error("the log says nothing of it")
	}
	e.log.Reset()
}

func TestAClientWithoutLiteralsGetsCommands(t *testing.T) {
	e := start(t, bare)
	b := e.open("Shelf.java", sample(t))
	for _, action := range e.actions(b, "isEmpty", nil) {
		if keys := slices.Sorted(maps.Keys(action)); action["command"] != applyCommand || !slices.Equal(keys, []string{"arguments", "command", "title"}) {
			t.Errorf("%v is no command", action)
		}
	}
	action := e.action(b, "isEmpty", "braces")
	e.choose(b, action)
	_, err := e.Call("workspace/executeCommand", action)
	wantCode(t, err, protocol.CodeContentModified)

	e = start(t, object{})
	if actions := e.actions(e.open("Shelf.java", sample(t)), "isEmpty", nil); len(actions) > 0 {
		t.Errorf("a client that cannot apply an edit is offered %v", actions)
	}
}

func TestHoversComeInThePreferredFormat(t *testing.T) {
	for _, formats := range [][]string{{"plaintext"}, {"plaintext", "markdown"}, {"markdown", "plaintext"}} {
		e := start(t, object{"textDocument": object{"hover": object{"contentFormat": formats}}})
		b := e.open("Shelf.java", sample(t))
		for _, at := range []string{"class ^Shelf", "boolean ^fits", "book < 0) ^{", "// ^Counts"} {
			if hover := e.hover(b, at); hover == "null" || strings.ContainsAny(hover, "*`\\") != (formats[0] == "markdown") {
				t.Errorf("with %v the hover is %s", formats, hover)
			}
		}
	}
}
