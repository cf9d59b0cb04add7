package lsp

import (
	"bytes"
	"errors"
	"fmt"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/workspace"
)

var errNotOpen = errors.New("the document is not open")

type openParams struct {
	TextDocument struct {
		URI        string `json:"uri"`
		LanguageID string `json:"languageId"`
		Version    int32  `json:"version"`
		Text       string `json:"text"`
	} `json:"textDocument"`
}

func (s *server) didOpen(params openParams) error {
	item := params.TextDocument
	d := &document{address: parseAddress(item.URI), server: s}
	if item.URI == "" || item.LanguageID != "java" && !project.IsJava(d.name) {
		return fmt.Errorf("%q is not Java", item.URI)
	}
	if before := s.documents[d.uri]; before != nil {
		before.buffer.Close()
		delete(s.documents, d.uri)
	}
	text := []byte(item.Text)
	d.loneCR.Store(s.client.endsLinesAtLF && loneCRs(text) != nil)
	d.buffer = s.workspace.Open(d.path, item.Version, text, d)
	s.documents[d.uri] = d
	return nil
}

type changeParams struct {
	documentParams
	Changes []struct {
		Range *protocol.Range `json:"range"`
		Text  *string         `json:"text"`
	} `json:"contentChanges"`
}

func (s *server) didChange(params changeParams) error {
	d := s.documents[params.documentURI()]
	if d == nil {
		return errNotOpen
	}
	changes := make([]workspace.Change, len(params.Changes))
	for i, change := range params.Changes {
		if change.Text == nil {
			return errors.New("a change has no text")
		}
		if changes[i].Text = *change.Text; s.client.endsLinesAtLF && loneCRs([]byte(*change.Text)) != nil {
			d.loneCR.Store(true)
		}
		if change.Range != nil {
			changes[i].Find = func(text *source.Text) source.Span { return d.find(text, *change.Range) }
		}
	}
	d.buffer.Edit(params.TextDocument.Version, changes...)
	if !s.stream.flooded() {
		d.buffer.MeasureAhead()
	}
	return nil
}

// find gives the span that a change replaces.
func (d *document) find(text *source.Text, r protocol.Range) source.Span {
	span := d.server.client.mapper(text, d.loneCR.Load()).span(r)
	if d.server.client.endsLinesAtLF && bytes.HasSuffix(text.Bytes()[:span.Start], []byte("\r")) {
		d.loneCR.Store(true) // the change may part it from its LF
	}
	return span
}

func (s *server) didSave(params documentParams) error {
	if path := parseAddress(params.documentURI()).path; path != "" {
		s.workspace.Saved(path)
	}
	return nil
}

func (s *server) didClose(params documentParams) error {
	d := s.documents[params.documentURI()]
	if d == nil {
		return errNotOpen
	}
	delete(s.documents, d.uri)
	d.buffer.Close()
	return nil
}

const tooLarge = "the editor sent more than 32 MB at once"

// dropped tells the document that a message over the limit was about.
func (s *server) dropped(ends []byte) {
	for _, d := range s.documents {
		if bytes.Contains(ends, encode(d.uri)) {
			d.buffer.LoseChange(tooLarge + "; close the file and open it again")
			return
		}
	}
	go s.warn("not measured: " + tooLarge + ".")
}
