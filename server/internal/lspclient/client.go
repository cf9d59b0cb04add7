// Package lspclient is the editor's side of the protocol, for tests and benchmarks.
// It reads on the caller's goroutine, so that a timing holds nothing but the server and the pipe.
package lspclient

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"go.lsp.dev/jsonrpc2"
)

// Object is a JSON object.
type Object = map[string]any

// Message is what the server sent.
type Message struct {
	ID      jsonrpc2.ID
	Method  string // empty in a response
	Body    []byte // the parameters or the result
	Err     error
	Arrived time.Time // when its last byte was read
}

// Decode reads the body into v.
func (m Message) Decode(v any) error { return json.Unmarshal(m.Body, v) }

// Client talks to one server. It is not safe for concurrent use.
type Client struct {
	// Patience is how long a server may take to send what is awaited.
	Patience time.Duration
	// Heard holds the notifications and requests that came while something else was awaited.
	Heard []Message

	in     *os.File
	out    io.Writer
	frames frameReader
	queued []byte
	lastID int64
}

type frameReader interface {
	ReadFrame(context.Context) ([]byte, int64, error)
}

// New reads the server's output from in, and writes to out.
func New(in *os.File, out io.Writer) *Client {
	return &Client{Patience: time.Minute, in: in, out: out, frames: jsonrpc2.NewStream(in).(frameReader)}
}

// QueueRaw adds a message with any body to what Flush will send.
func (c *Client) QueueRaw(body []byte) {
	c.queued = append(fmt.Appendf(c.queued, "Content-Length: %d\r\n\r\n", len(body)), body...)
}

// Notify queues a notification.
func (c *Client) Notify(method string, params any) {
	c.QueueRaw(jsonrpc2.AppendNotification(nil, method, encode(params)))
}

// Request queues a request.
func (c *Client) Request(method string, params any) jsonrpc2.ID {
	c.lastID++
	id := jsonrpc2.NewNumberID(c.lastID)
	c.QueueRaw(jsonrpc2.AppendCall(nil, id, method, encode(params)))
	return id
}

// Flush sends what is queued.
func (c *Client) Flush() error {
	if len(c.queued) == 0 {
		return nil
	}
	_, err := c.out.Write(c.queued)
	c.queued = c.queued[:0]
	return err
}

// Call sends a request and awaits its response. The error is the transport's or the server's.
func (c *Client) Call(method string, params any) (Message, error) {
	return c.Response(c.Request(method, params))
}

// Response awaits the response to a request.
func (c *Client) Response(id jsonrpc2.ID) (Message, error) {
	response, err := c.Await(func(m Message) bool { return m.Method == "" && m.ID == id })
	if err != nil {
		return response, err
	}
	return response, response.Err
}

// Await sends what is queued, and reads until a message is wanted. The server's requests are answered with null.
func (c *Client) Await(wanted func(Message) bool) (Message, error) {
	_ = c.in.SetReadDeadline(time.Now().Add(c.Patience)) // Windows has no deadlines on pipes
	for {
		if err := c.Flush(); err != nil {
			return Message{}, err
		}
		m, err := c.read()
		if err != nil || wanted(m) {
			return m, err
		}
		c.Heard = append(c.Heard, m)
	}
}

func (c *Client) read() (Message, error) {
	frame, _, err := c.frames.ReadFrame(context.Background())
	m := Message{Arrived: time.Now()}
	if err != nil {
		return m, err
	}
	decoded, err := jsonrpc2.DecodeMessage(append([]byte(nil), frame...))
	switch d := decoded.(type) {
	case *jsonrpc2.Response:
		m.ID, m.Body, m.Err = d.ID(), d.Result(), d.Err()
	case *jsonrpc2.Notification:
		m.Method, m.Body = d.Method(), d.Params()
	case *jsonrpc2.Call:
		m.ID, m.Method, m.Body = d.ID(), d.Method(), d.Params()
		c.QueueRaw(jsonrpc2.AppendResponse(nil, d.ID(), nil, nil))
	}
	return m, err
}

func encode(params any) []byte {
	if params == nil {
		return nil
	}
	encoded, err := json.Marshal(params)
	if err != nil {
		panic(err)
	}
	return encoded
}
