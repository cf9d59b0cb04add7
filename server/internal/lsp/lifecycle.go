package lsp

import (
	"errors"
	"os"
	"slices"
	"syscall"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

type stage int

const (
	starting stage = iota
	running
	shutDown
)

// refuse says why a method is not allowed at this stage.
func (st stage) refuse(method string) error {
	switch {
	case method == protocol.MethodExit:
		return nil
	case st == starting && method != protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the server is not initialized")
	case st == running && method == protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	case st == shutDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shut down")
	}
	return nil
}

// client is what the editor can do.
type client struct {
	utf8           bool
	plugin         bool // it has the commands of docs/protocol.md
	plainHovers    bool
	endsLinesAtLF  bool // and not at a lone CR, against the protocol
	actionLiterals bool
	appliesEdits   bool
	versionedEdits bool
	resolvesEdits  bool
	refreshLenses  bool
	refreshHints   bool
	watches        bool
	progress       bool
}

type initializeParams struct {
	ProcessID    int             `json:"processId"`
	RootURI      string          `json:"rootUri"`
	RootPath     string          `json:"rootPath"`
	Folders      []resource      `json:"workspaceFolders"`
	Options      protocol.LSPAny `json:"initializationOptions"`
	ClientInfo   map[string]any  `json:"clientInfo"`
	Capabilities capabilities    `json:"capabilities"`
}

// capabilities is read by path, so that one which a client spells oddly costs only itself.
type capabilities map[string]any

func (c capabilities) at(path ...string) any {
	var value any = map[string]any(c)
	for _, key := range path {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

func (c capabilities) has(path ...string) bool { return c.at(path...) == true }

func (c capabilities) list(path ...string) []any {
	list, _ := c.at(path...).([]any)
	return list
}

func (c capabilities) client() client {
	formats := c.list("textDocument", "hover", "contentFormat")
	return client{
		utf8:           slices.Contains(c.list("general", "positionEncodings"), any("utf-8")),
		plugin:         c.has("experimental", name, "commands"),
		plainHovers:    len(formats) > 0 && formats[0] != "markdown", // they come in order of preference
		actionLiterals: c.at("textDocument", "codeAction", "codeActionLiteralSupport") != nil,
		appliesEdits:   c.has("workspace", "applyEdit"),
		versionedEdits: c.has("workspace", "workspaceEdit", "documentChanges") ||
			len(c.list("workspace", "workspaceEdit", "resourceOperations")) > 0,
		resolvesEdits: c.has("textDocument", "codeAction", "dataSupport") &&
			slices.Contains(c.list("textDocument", "codeAction", "resolveSupport", "properties"), any("edit")),
		refreshLenses: c.has("workspace", "codeLens", "refreshSupport"),
		refreshHints:  c.has("workspace", "inlayHint", "refreshSupport"),
		watches:       c.has("workspace", "didChangeWatchedFiles", "dynamicRegistration"),
		progress:      c.has("window", "workDoneProgress"),
	}
}

func (s *server) initialize(params initializeParams) (any, error) {
	s.stage, s.client = running, params.Capabilities.client()
	s.client.endsLinesAtLF = params.ClientInfo["name"] == "Neovim"
	s.workspace.SetWatched(s.client.watches)
	switch {
	case len(params.Folders) > 0:
	case params.RootURI != "":
		params.Folders = []resource{{params.RootURI}}
	case params.RootPath != "":
		params.Folders = []resource{{string(uri.File(params.RootPath))}}
	}
	s.workspace.ChangeFolders(nil, pathsOf(params.Folders...))
	s.configure(params.Options)
	go s.endWith(params.ProcessID)

	encoding := protocol.PositionEncodingKindUTF16
	if s.client.utf8 {
		encoding = protocol.PositionEncodingKindUTF8
	}
	var actions protocol.CodeActionProvider = protocol.Boolean(true)
	if s.client.actionLiterals { // the protocol allows the options only then
		actions = &protocol.CodeActionOptions{
			CodeActionKinds: []protocol.CodeActionKind{quickFixKind, fixAllKind, restyleKind},
			ResolveProvider: new(true),
		}
	}
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: name, Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: encoding,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true),
				Change:    new(protocol.TextDocumentSyncKindIncremental),
				Save:      &protocol.SaveOptions{IncludeText: new(false)},
			},
			CodeLensProvider:       &protocol.CodeLensOptions{ResolveProvider: new(false)},
			HoverProvider:          protocol.Boolean(true),
			InlayHintProvider:      protocol.Boolean(true),
			CodeActionProvider:     actions,
			ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{describeCommand, applyCommand}},
			Workspace: &protocol.WorkspaceOptions{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
				Supported:           new(true),
				ChangeNotifications: protocol.Boolean(true),
			}},
		},
	}, nil
}

func (s *server) initialized([]byte) (any, error) {
	if s.client.watches {
		s.ask(protocol.MethodClientRegisterCapability, watchers())
	}
	return nil, nil
}

// shutdown lets the slow answers finish first.
func (s *server) shutdown([]byte) (any, error) {
	for range cap(s.semaphore) {
		s.semaphore <- struct{}{}
	}
	s.stage = shutDown
	s.workspace.Close()
	clear(s.documents)
	return nil, nil
}

func (s *server) exit([]byte) (any, error) {
	if s.stage == shutDown {
		s.end(nil)
	} else {
		s.end(errors.New("the editor said exit before shutdown"))
	}
	return nil, nil
}

// endWith ends the server when the editor's process does, even if something else holds the pipe open.
// A process that cannot be seen from the start lives in another container or on another machine.
func (s *server) endWith(pid int) {
	if pid <= 0 || !alive(pid) {
		return
	}
	for tick := time.Tick(2 * time.Second); alive(pid); {
		select {
		case <-tick:
		case <-s.ctx.Done():
			return
		}
	}
	s.end(nil)
}

func alive(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
