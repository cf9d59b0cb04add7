package lsp

import (
	"context"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/server/internal/render"
)

// outbox sends notifications in order, and never makes the sender wait for a client that is not reading.
type outbox struct {
	conn jsonrpc2.Conn

	mu      sync.Mutex
	waiting []notification
	sending bool
}

type notification struct {
	method string
	params any
}

func (o *outbox) notify(method string, params any) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.waiting = append(o.waiting, notification{method, params})
	if !o.sending {
		o.sending = true
		go o.send()
	}
}

func (o *outbox) send() {
	for {
		o.mu.Lock()
		batch := o.waiting
		o.waiting, o.sending = nil, len(batch) > 0
		o.mu.Unlock()
		if len(batch) == 0 {
			return
		}
		for _, n := range batch {
			_ = o.conn.Notify(context.Background(), n.method, n.params) // a failure ends the connection
		}
	}
}

// ask sends a request whose answer changes nothing here.
func (s *server) ask(method string, params any) {
	go func() { _, _ = s.conn.Call(s.ctx, method, params, nil) }()
}

func (s *server) show(kind protocol.MessageType, message string) {
	s.outbox.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: kind, Message: message})
}

// warn tells of a problem. Its words can hold the user's names.
func (s *server) warn(problem string) {
	s.show(protocol.MessageTypeWarning, render.Message(name+":", render.Printable(problem)))
}

// warnOnce is for a problem that is met again and again until the user mends it.
func (s *server) warnOnce(problem string) {
	if !s.warned[problem] {
		s.warned[problem] = true
		s.warn(problem)
	}
}
