//go:build linux

package main

import (
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/traitlens/traitlens/server/internal/lspclient"
)

type object = lspclient.Object

// server is a running language server.
type server struct {
	*lspclient.Client
	process *exec.Cmd
	started time.Time
	folder  string
	whole   bool // it wants all of the text on each change
	// pushes is set where the answer to an edit is diagnostics. Else it is lenses, which are asked for.
	pushes bool
}

func startServer(folder string, options object, args ...string) *server {
	check(os.MkdirAll(folder, 0o755))
	s := &server{process: exec.Command(args[0], args[1:]...), folder: folder}
	s.process.Dir = folder
	s.process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	s.Client = lspclient.New(must(s.process.StdoutPipe()).(*os.File), must(s.process.StdinPipe()))
	s.Patience = 5 * time.Minute
	s.started = time.Now()
	check(s.process.Start())
	var result protocol.InitializeResult
	check(protocol.Unmarshal(must(s.Call("initialize", object{
		"processId":             os.Getpid(),
		"rootUri":               uri.File(folder),
		"workspaceFolders":      []object{{"uri": uri.File(folder), "name": "bench"}},
		"initializationOptions": options,
		"capabilities": object{
			"experimental": object{"traitlens": object{"commands": true}},
			"window":       object{"workDoneProgress": true},
			"workspace":    object{"workspaceEdit": object{"documentChanges": true}},
			"textDocument": object{
				"hover": object{"contentFormat": []string{"markdown"}},
				"codeAction": object{
					"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{"quickfix"}}},
					"dataSupport":              true,
					"resolveSupport":           object{"properties": []string{"edit"}},
				},
			},
		},
	})).Body, &result))
	switch sync := result.Capabilities.TextDocumentSync.(type) {
	case protocol.TextDocumentSyncKind:
		s.whole = sync == protocol.TextDocumentSyncKindFull
	case *protocol.TextDocumentSyncOptions:
		s.whole = *sync.Change == protocol.TextDocumentSyncKindFull
	}
	s.Notify("initialized", object{})
	return s
}

func (b *bench) startTraitlens(folder string, settings object) *server {
	return startServer(folder, settings, b.traitlens, "lsp")
}

func (b *bench) startAstGrep() *server {
	program := must(exec.LookPath("ast-grep"))
	binary, err := elf.Open(program)
	if err != nil {
		failf("%s is a script, whose start would count against ast-grep; put its native binary first on PATH", program)
	}
	check(binary.Close())
	write(b.path("ast-grep", "sgconfig.yml"), []byte("ruleDirs: [rules]\n"))
	write(b.path("ast-grep", "rules", "print.yml"),
		[]byte("id: print\nlanguage: java\nseverity: hint\nmessage: a print\nrule:\n  pattern: System.out.println($$$)\n"))
	s := startServer(b.path("ast-grep"), nil, program, "lsp")
	s.pushes = true
	return s
}

func (b *bench) startJdtls() *server {
	// An empty hosts file keeps its build importers off the network.
	write(b.path("hosts"), nil)
	settings := object{"settings": object{"java": object{"referencesCodeLens": object{"enabled": true}}}}
	return startServer(b.path("jdtls"), settings, must(exec.LookPath("jdtls")),
		"--jvm-arg=-Djdk.net.hosts.file="+b.path("hosts"), "-data", b.path("jdtls-data"))
}

func (s *server) stop() {
	_ = syscall.Kill(-s.process.Process.Pid, syscall.SIGKILL)
	_ = s.process.Wait()
}

func (s *server) megabytes(field string) float64 { return statusMB(s.process.Process.Pid, field) }

func (s *server) open(file input) *lspclient.Buffer {
	buffer := s.Open(string(uri.File(filepath.Join(s.folder, file.name))), string(file.text))
	buffer.Whole = s.whole
	return buffer
}

// answer sends what is queued, and times the answer for the buffer's present version up to its last byte.
func (s *server) answer(buffer *lspclient.Buffer) (lspclient.Message, time.Duration) {
	if !s.pushes {
		return s.timed("textDocument/codeLens", buffer.Params(nil))
	}
	start := time.Now()
	published := s.diagnostics(buffer)
	return published, published.Arrived.Sub(start)
}

func (s *server) timed(method string, params any) (lspclient.Message, time.Duration) {
	s.Heard = nil
	id := s.Request(method, params)
	start := time.Now()
	response := must(s.Response(id))
	return response, response.Arrived.Sub(start)
}

func (s *server) diagnostics(buffer *lspclient.Buffer) lspclient.Message {
	return must(s.Await(func(m lspclient.Message) bool {
		var published struct {
			URI     string
			Version int
		}
		return m.Method == "textDocument/publishDiagnostics" && m.Decode(&published) == nil &&
			published.URI == buffer.URI && published.Version == buffer.Version
	}))
}
