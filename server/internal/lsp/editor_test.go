package lsp

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/server/internal/lspclient"
)

type object = lspclient.Object

// bare has no capability but that of applying an edit.
var bare = object{"workspace": object{"applyEdit": true}}

var literals = object{"codeActionKind": object{"valueSet": []string{"quickfix"}}}

// able has every capability that the server looks for.
var able = object{
	"general":      object{"positionEncodings": []string{"utf-8", "utf-16"}},
	"experimental": object{"traitlens": object{"commands": true}},
	"window":       object{"workDoneProgress": true},
	"workspace": object{
		"workspaceEdit":         object{"documentChanges": true},
		"codeLens":              object{"refreshSupport": true},
		"inlayHint":             object{"refreshSupport": true},
		"didChangeWatchedFiles": object{"dynamicRegistration": true},
	},
	"textDocument": object{"codeAction": object{
		"codeActionLiteralSupport": literals, "dataSupport": true, "resolveSupport": object{"properties": []string{"edit"}},
	}},
}

// editor drives a real server through pipes.
type editor struct {
	*lspclient.Client
	t      testing.TB
	folder string
	utf8   bool
	input  *os.File // the server's
	ended  chan error
	server *server
	log    lockedBuffer
}

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

// launch starts a server, and fails the test if it ever recovered from a panic.
func launch(t testing.TB, debounce time.Duration) *editor {
	t.Helper()
	return launchWith(t, Options{Debounce: debounce})
}

func launchWith(t testing.TB, options Options) *editor {
	t.Helper()
	serverIn, clientOut, err := os.Pipe()
	check(t, err)
	clientIn, serverOut, err := os.Pipe()
	check(t, err)
	e := &editor{Client: lspclient.New(clientIn, clientOut), t: t, folder: t.TempDir(), input: clientOut, ended: make(chan error, 1)}
	log := &e.log
	options.Log = log
	e.server = newServer(serverIn, serverOut, options)
	go func() {
		e.ended <- e.server.serve()
		close(e.ended)
	}()
	t.Cleanup(func() {
		_, _ = clientOut.Close(), clientIn.Close()
		<-e.ended
		_, _ = serverIn.Close(), serverOut.Close()
		log.Lock()
		defer log.Unlock()
		if strings.Contains(log.String(), "internal error") {
			t.Errorf("the server's log:\n%s", log.String())
		}
	})
	return e
}

const (
	quickDebounce   = 5 * time.Millisecond
	endlessDebounce = time.Hour
)

func start(t testing.TB, capabilities object) *editor {
	t.Helper()
	return launch(t, quickDebounce).initialize(capabilities)
}

func (e *editor) initialize(capabilities object) *editor {
	e.t.Helper()
	var result struct {
		Capabilities struct{ PositionEncoding string }
	}
	e.call("initialize", object{"rootUri": uri.File(e.folder), "capabilities": capabilities}, &result)
	e.utf8 = result.Capabilities.PositionEncoding == "utf-8"
	e.Notify("initialized", object{})
	return e
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sample(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile(testenv.Root("server", "internal", "lsp", "testdata", "Shelf.java"))
	check(t, err)
	return string(text)
}

func (e *editor) call(method string, params, result any) {
	e.t.Helper()
	response, err := e.Call(method, params)
	if err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
	if result != nil {
		check(e.t, response.Decode(result))
	}
}

func (e *editor) uri(name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	return string(uri.File(filepath.Join(e.folder, name)))
}

func (e *editor) write(name, text string) {
	e.t.Helper()
	path := filepath.Join(e.folder, name)
	check(e.t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(e.t, os.WriteFile(path, []byte(text), 0o644))
}

func (e *editor) open(name, text string) *lspclient.Buffer {
	b := e.Open(e.uri(name), text)
	b.UTF8 = e.utf8
	return b
}

func (e *editor) configure(settings any) {
	e.Notify("workspace/didChangeConfiguration", object{"settings": object{"traitlens": settings}})
}

// find gives the offset of a text in a buffer or, if it has a ^, of what follows that.
func (e *editor) find(b *lspclient.Buffer, text string) int {
	e.t.Helper()
	at := bytes.Index(b.Text.Bytes(), []byte(strings.Replace(text, "^", "", 1)))
	if at < 0 {
		e.t.Fatalf("no %q in the buffer", text)
	}
	return at + max(strings.Index(text, "^"), 0)
}

func (e *editor) replace(b *lspclient.Buffer, old, text string) {
	e.t.Helper()
	at := e.find(b, old)
	b.Edit(source.Replace(at, at+len(old), text))
}

func (e *editor) span(b *lspclient.Buffer, r protocol.Range) source.Span {
	e.t.Helper()
	span, ok := b.Span(r)
	if !ok {
		e.t.Fatalf("the range %v is not in the text", r)
	}
	return span
}

func (e *editor) codeLenses(b *lspclient.Buffer) (lenses []protocol.CodeLens) {
	e.t.Helper()
	response, err := e.Call("textDocument/codeLens", b.Params(nil))
	check(e.t, err)
	check(e.t, protocol.Unmarshal(response.Body, &lenses))
	return lenses
}

// lenses gives a line for each: the text that it stands on, and its title.
func (e *editor) lenses(b *lspclient.Buffer) string {
	e.t.Helper()
	var lines []string
	for _, lens := range e.codeLenses(b) {
		lines = append(lines, string(b.Text.Slice(e.span(b, lens.Range)))+": "+lens.Command.Title)
	}
	return strings.Join(lines, "\n")
}

// hover gives the text that is hovered over and the hover's, or "null".
func (e *editor) hover(b *lspclient.Buffer, at string) string {
	e.t.Helper()
	var hover *struct {
		Contents struct{ Value string }
		Range    protocol.Range
	}
	e.call("textDocument/hover", b.Params(object{"position": b.Position(e.find(b, at))}), &hover)
	if hover == nil {
		return "null"
	}
	return string(b.Text.Slice(e.span(b, hover.Range))) + ": " + hover.Contents.Value
}

// heard gives the messages of a method that have come so far.
func (e *editor) heard(method string) []lspclient.Message {
	e.t.Helper()
	e.call("traitlens/status", object{"textDocument": object{"uri": "untitled:none"}}, nil)
	return slices.DeleteFunc(slices.Clone(e.Heard), func(m lspclient.Message) bool { return m.Method != method })
}

func (e *editor) messages() string {
	e.t.Helper()
	var lines []string
	for _, m := range e.heard("window/showMessage") {
		var shown struct{ Message string }
		check(e.t, m.Decode(&shown))
		lines = append(lines, shown.Message)
	}
	return strings.Join(lines, "\n")
}

type diagnostic struct {
	Range                 protocol.Range
	Severity              int
	Code, Source, Message string
	RelatedInformation    []struct{ Location protocol.Location }
}

// diagnostics gives the last that were published for a buffer, if any were.
func (e *editor) diagnostics(b *lspclient.Buffer) (last []diagnostic, published bool) {
	e.t.Helper()
	for _, m := range e.heard("textDocument/publishDiagnostics") {
		var params struct {
			URI         string
			Diagnostics []diagnostic
		}
		if check(e.t, m.Decode(&params)); params.URI == b.URI {
			last, published = params.Diagnostics, true
		}
	}
	return last, published
}

// eventually waits for work in the background, until what is seen is wanted.
func (e *editor) eventually(wanted string, see func() (seen string, ok bool)) {
	e.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		if seen, ok := see(); ok {
			return
		} else if time.Now().After(deadline) {
			e.t.Fatalf("want %s, but saw:\n%s", wanted, seen)
		}
	}
}

func (e *editor) awaitText(text string, see func() string) {
	e.t.Helper()
	e.eventually(text, func() (string, bool) {
		seen := see()
		return seen, strings.Contains(seen, text)
	})
}

func (e *editor) actions(b *lspclient.Buffer, at string, context object) (actions []object) {
	e.t.Helper()
	offset := e.find(b, at)
	e.call("textDocument/codeAction", b.Params(object{"range": b.Range(source.Span{Start: offset, End: offset}), "context": context}), &actions)
	return actions
}

func (e *editor) action(b *lspclient.Buffer, at, title string) object {
	e.t.Helper()
	actions := e.actions(b, at, object{"triggerKind": 1})
	for _, action := range actions {
		if strings.Contains(strings.ToLower(action["title"].(string)), strings.ToLower(title)) {
			return action
		}
	}
	e.t.Fatalf("no action %q among %v", title, actions)
	return nil
}

// choose does what an editor does with an action, down to a plugin's preview.
func (e *editor) choose(b *lspclient.Buffer, action object) {
	e.t.Helper()
	if _, isCommand := action["command"].(string); isCommand {
		before := len(e.heard("workspace/applyEdit"))
		e.call("workspace/executeCommand", action, nil)
		e.eventually("a request to apply an edit", func() (string, bool) { return "none", len(e.heard("workspace/applyEdit")) > before })
		action = nil
		check(e.t, e.heard("workspace/applyEdit")[before].Decode(&action))
	} else if action["edit"] == nil {
		e.call("codeAction/resolve", action, &action)
	}
	if command, ok := action["command"].(object); ok {
		arguments := command["arguments"].([]any)
		e.call("traitlens/previewRestyle", b.Params(object{"habit": arguments[1], "way": arguments[2]}), &action)
	}
	var edit struct {
		Changes         map[string][]protocol.TextEdit `json:"changes"`
		DocumentChanges []struct {
			documentParams
			Edits []protocol.TextEdit `json:"edits"`
		} `json:"documentChanges"`
	}
	check(e.t, protocol.Unmarshal(encode(action["edit"]), &edit))
	edits := edit.Changes[b.URI]
	for _, change := range edit.DocumentChanges {
		if change.TextDocument.URI != b.URI || int(change.TextDocument.Version) != b.Version {
			e.t.Fatalf("the edit is for %v, not version %d of %s", change.TextDocument, b.Version, b.URI)
		}
		edits = change.Edits
	}
	if len(edits) == 0 {
		e.t.Fatalf("no edits in %v", action)
	}
	for _, edit := range slices.Backward(edits) {
		b.Edit(source.Edit{Span: e.span(b, edit.Range), Text: edit.NewText})
	}
}
