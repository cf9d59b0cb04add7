package lsp

import (
	"errors"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// Parameters are decoded into types of our own. The library's rewrite URIs, read "range": null as an insert at
// the start of the text, and refuse a whole message over a field that this server never reads.

// documentParams is embedded in the parameters of every message about a document.
type documentParams struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int32  `json:"version"`
	} `json:"textDocument"`
}

func (p documentParams) documentURI() string { return p.TextDocument.URI }

type aboutDocument interface{ documentURI() string }

func invalidParams(err error) error {
	if err == nil {
		return nil
	}
	return jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
}

func decoding[P any](handle func(*server, P) (any, error)) handler {
	return func(s *server, raw []byte) (any, error) {
		var params P
		if err := protocol.Unmarshal(raw, &params); err != nil {
			return nil, invalidParams(err)
		}
		return handle(s, params)
	}
}

func noting[P any](handle func(*server, P) error) handler {
	return decoding(func(s *server, params P) (any, error) { return nil, handle(s, params) })
}

// onDocument answers null for a document that is not open.
func onDocument[P aboutDocument](handle func(*server, *document, P) (any, error)) handler {
	return decoding(func(s *server, params P) (any, error) {
		if params.documentURI() == "" {
			return nil, invalidParams(errors.New("textDocument.uri is missing"))
		}
		if d := s.documents[params.documentURI()]; d != nil {
			return handle(s, d, params)
		}
		return nil, nil
	})
}

func onView[P aboutDocument](handle func(*view, P) (any, error)) handler {
	return onDocument(func(s *server, d *document, params P) (any, error) { return handle(d.currentView(), params) })
}

func slowOnView[P aboutDocument](handle func(*view, P) (any, error)) handler {
	return onDocument(func(s *server, d *document, params P) (any, error) {
		v := d.currentView()
		return slow(func() (any, error) { return handle(v, params) }), nil
	})
}

func hurried(handle handler) handler {
	return func(s *server, params []byte) (any, error) {
		if s.Hurry != nil {
			s.Hurry()
		}
		return handle(s, params)
	}
}
