// Package lsp is the language server. Only it knows the protocol and its position encodings.
//
// It has no lock. Handlers run in order on the goroutine that reads, so a keystroke reaches its lenses with no
// hand-off, and the workspace's events run in order on another. docs/architecture.md has the threading model.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"sync/atomic"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/server/internal/workspace"
)

const name = "traitlens"

// Options configure a server.
type Options struct {
	Version string
	Log     io.Writer
	// ClientPID, if set, is a process with which the server ends.
	ClientPID int
	// Hurry, if set, is called before work that makes much garbage while a user waits.
	Hurry func()
	// Debounce is that of workspace.Options.
	Debounce time.Duration
}

type server struct {
	Options
	ctx       context.Context
	end       context.CancelCauseFunc
	log       *log.Logger
	stream    *stream
	conn      jsonrpc2.Conn
	workspace *workspace.Workspace
	client    client // set by initialize, before any event
	settings  atomic.Pointer[settings]
	// semaphore limits the slow answers that run beside the reading of messages.
	semaphore chan struct{}

	// Only handlers use these.
	requests, notifications map[string]handler
	stage                   stage
	documents               map[string]*document // by URI, as the client spelled it
	warned                  map[string]bool      // of mistakes in the editor's settings
	requestedLenses         lensEncoder

	// Only events use these.
	publishedLenses lensEncoder
	bars            progressBars
}

// Serve answers one client until it says exit or goes away.
func Serve(in io.Reader, out io.Writer, options Options) error {
	return newServer(in, out, options).serve()
}

func newServer(in io.Reader, out io.Writer, options Options) *server {
	s := &server{
		Options:   options,
		log:       log.New(options.Log, name+": ", 0),
		semaphore: make(chan struct{}, 2),
		documents: map[string]*document{},
		warned:    map[string]bool{},
		bars:      progressBars{tokens: map[string]protocol.String{}},
	}
	s.requests, s.notifications = requestHandlers(), notificationHandlers()
	s.settings.Store(&defaultSettings)
	s.ctx, s.end = context.WithCancelCause(context.Background())
	s.stream = newStream(in, out, s.dropped)
	s.conn = jsonrpc2.NewConn(s.stream, jsonrpc2.WithCodec(codec{}))
	s.workspace = workspace.New(workspace.Options{Listener: s, Debounce: options.Debounce, Recover: s.recover})
	return s
}

func (s *server) serve() error {
	go s.endWith(s.ClientPID)
	s.conn.Go(s.ctx, s.handle)
	select {
	case <-s.conn.Done():
		s.end(s.conn.Err())
	case <-s.ctx.Done():
	}
	s.workspace.Close()
	if err := context.Cause(s.ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// handler holds up the next message. Where that matters, it answers with a slow.
type handler func(s *server, params []byte) (any, error)

// slow is the part of an answer that needs only a view, and can take longer than a keystroke should wait.
type slow func() (any, error)

func requestHandlers() map[string]handler {
	return map[string]handler{
		protocol.MethodTextDocumentCodeLens:    onDocument((*server).codeLens),
		protocol.MethodTextDocumentInlayHint:   onDocument((*server).inlayHints),
		protocol.MethodTextDocumentHover:       slowOnView((*view).hover),
		protocol.MethodTextDocumentCodeAction:  slowOnView((*view).codeActions),
		protocol.MethodCodeActionResolve:       decoding((*server).resolveAction),
		protocol.MethodWorkspaceExecuteCommand: decoding((*server).executeCommand),
		protocol.MethodInitialize:              decoding((*server).initialize),
		protocol.MethodShutdown:                (*server).shutdown,
		"traitlens/profile":                    slowOnView((*view).detail),
		"traitlens/status":                     onView((*view).status),
		"traitlens/places":                     slowOnView((*view).places),
		"traitlens/restyles":                   onView((*view).restyles),
		"traitlens/previewRestyle":             hurried(slowOnView((*view).previewRestyle)),
	}
}

// notificationHandlers has none for $/cancelRequest: no request runs long enough to be worth breaking off,
// and the protocol lets a server answer a cancelled one as usual.
func notificationHandlers() map[string]handler {
	return map[string]handler{
		protocol.MethodTextDocumentDidChange:              noting((*server).didChange),
		protocol.MethodTextDocumentDidOpen:                noting((*server).didOpen),
		protocol.MethodTextDocumentDidSave:                noting((*server).didSave),
		protocol.MethodTextDocumentDidClose:               noting((*server).didClose),
		protocol.MethodWorkspaceDidChangeConfiguration:    noting((*server).didChangeConfiguration),
		protocol.MethodWorkspaceDidChangeWatchedFiles:     noting((*server).didChangeWatchedFiles),
		protocol.MethodWorkspaceDidChangeWorkspaceFolders: noting((*server).didChangeWorkspaceFolders),
		protocol.MethodInitialized:                        (*server).initialized,
		protocol.MethodExit:                               (*server).exit,
	}
}

func (s *server) handle(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	result, err := s.answer(ctx, request)
	if err != nil && !request.IsCall() {
		// The library would close the connection.
		s.log.Printf("ignored %s: %v", request.Method(), err)
		return nil, nil
	}
	return result, err
}

func (s *server) answer(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
	defer s.recover(&err)
	result, err = s.dispatch(request)
	work, isSlow := result.(slow)
	if !isSlow {
		return result, err
	}
	select {
	case s.semaphore <- struct{}{}:
		defer func() { <-s.semaphore }()
		jsonrpc2.Async(ctx)
	default: // Under a flood the next message waits, so views do not pile up.
	}
	return work()
}

func (s *server) dispatch(request *jsonrpc2.Request) (any, error) {
	method := request.Method()
	if err := s.stage.refuse(method); err != nil {
		return nil, err
	}
	handlers := s.notifications
	if request.IsCall() {
		handlers = s.requests
	}
	if handle := handlers[method]; handle != nil {
		return handle(s, request.Params())
	}
	if request.IsCall() {
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "no method %q", method)
	}
	return nil, nil
}

// recover is deferred, and turns a panic into a line in the log and, if err is not nil, an error.
func (s *server) recover(err *error) {
	if failure := recover(); failure != nil {
		s.log.Printf("internal error: %v\n%s", failure, debug.Stack())
		if err != nil {
			*err = jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprint("internal error: ", failure))
		}
	}
}
