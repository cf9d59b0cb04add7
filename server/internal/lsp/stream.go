package lsp

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

const (
	// maxMessageBytes is far above analysis.MaxBytes, so that a text over that limit stays in step and can recover.
	maxMessageBytes = 32 << 20
	// keptBufferBytes is the most that one large message leaves allocated.
	keptBufferBytes = 4 << 20
	// endBytes is how much is kept of each end of a message that is too large.
	endBytes = 4 << 10
)

// stream frames messages. Unlike the library's own, it answers a broken message and reads on,
// and it does not allocate whatever a header asks for.
type stream struct {
	in *bufio.Reader
	// dropped is told of a message over the limit. The two ends of the message name its document.
	dropped func(ends []byte)

	writing sync.Mutex
	out     io.Writer
	frame   []byte
}

func newStream(in io.Reader, out io.Writer, dropped func(ends []byte)) *stream {
	return &stream{in: bufio.NewReaderSize(in, 32<<10), out: out, dropped: dropped}
}

// Read gives the next well-formed message.
func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		size, err := s.readHeader()
		if err != nil {
			return nil, 0, err
		}
		if size > maxMessageBytes {
			if err := s.drop(size); err != nil {
				return nil, 0, err
			}
			continue
		}
		body := make([]byte, size)
		if _, err := io.ReadFull(s.in, body); err != nil {
			return nil, 0, err
		}
		message, err := jsonrpc2.DecodeMessage(body)
		if err == nil {
			return message, size, nil
		}
		if !errors.Is(err, jsonrpc2.ErrParse) {
			err = jsonrpc2.ErrInvalidRequest
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err)); err != nil {
			return nil, 0, err
		}
	}
}

// readHeader reads up to the blank line after a Content-Length. It passes over anything else,
// also on the same line, which is how it finds the next message after one whose length was wrong.
func (s *stream) readHeader() (size int64, err error) {
	size = -1
	for {
		line, err := s.in.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return 0, err
		}
		line = bytes.TrimSpace(line)
		if len(line) == 0 && size >= 0 {
			return size, nil
		}
		if _, value, ok := bytes.Cut(bytes.ToLower(line), []byte("content-length:")); ok {
			if size, err = strconv.ParseInt(string(bytes.TrimSpace(value)), 10, 64); err != nil {
				size = -1
			}
		}
	}
}

// flooded reports whether many messages are waiting. Only the goroutine that reads may ask.
func (s *stream) flooded() bool { return s.in.Buffered() > 2<<10 }

func (s *stream) drop(size int64) error {
	ends := make([]byte, 2*endBytes)
	if _, err := io.ReadFull(s.in, ends[:endBytes]); err != nil {
		return err
	}
	if _, err := io.CopyN(io.Discard, s.in, size-2*endBytes); err != nil {
		return err
	}
	if _, err := io.ReadFull(s.in, ends[endBytes:]); err != nil {
		return err
	}
	s.dropped(ends)
	return nil
}

// Write sends a message in one call. The body is laid down first, and the header in the room before it.
func (s *stream) Write(_ context.Context, message jsonrpc2.Message) (int64, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	var room [48]byte
	frame := jsonrpc2.AppendMessage(append(s.frame[:0], room[:]...), message)
	if cap(frame) <= keptBufferBytes {
		s.frame = frame
	}
	header := fmt.Appendf(room[:0], "Content-Length: %d\r\n\r\n", len(frame)-len(room))
	frame = frame[len(room)-len(header):]
	copy(frame, header)
	written, err := s.out.Write(frame)
	return int64(written), err
}

// Close leaves standard input and output to the process.
func (s *stream) Close() error { return nil }

// encoded is JSON that goes out as it is.
type encoded []byte

// codec encodes the protocol's types.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error) {
	if raw, ok := v.(encoded); ok {
		return raw, nil
	}
	return protocol.Marshal(v)
}

func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// encode is for the server's own values, which always can be.
func encode(v any) protocol.LSPAny {
	encoded, err := protocol.Marshal(v)
	if err != nil {
		panic(err)
	}
	return encoded
}
