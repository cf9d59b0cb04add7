package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/server/internal/render"
)

// notify waits for a client that is not reading. So a handler calls it on a new goroutine, to go on reading.
func (s *server) notify(method string, params any) {
	_ = s.conn.Notify(context.Background(), method, params) // a failure ends the connection
}

// ask sends a request whose answer changes nothing here.
func (s *server) ask(method string, params any) {
	go func() { _, _ = s.conn.Call(s.ctx, method, params, nil) }()
}

// refresh asks the client to ask for all lenses again.
func (s *server) refresh(hintsToo bool) {
	if s.client.refreshLenses {
		s.ask(protocol.MethodWorkspaceCodeLensRefresh, nil)
	}
	if s.client.refreshHints && hintsToo {
		s.ask(protocol.MethodWorkspaceInlayHintRefresh, nil)
	}
}

func (s *server) show(kind protocol.MessageType, message string) {
	s.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: kind, Message: message})
}

// warn tells of a problem. Its words can hold the user's names.
func (s *server) warn(problem string) {
	s.show(protocol.MessageTypeWarning, render.Message(name+":", render.Printable(problem)))
}

func (s *server) ModelRefused(err error) {
	s.warn(fmt.Sprintf("%v. The built-in model is used instead.", err))
}
func (s *server) IndexFailed(err error) { s.warn(fmt.Sprintf("no project profile: %v.", err)) }
