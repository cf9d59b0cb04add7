package lsp

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/server/internal/project"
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
	d := &document{address: parseAddress(item.URI), version: item.Version}
	if item.URI == "" || item.LanguageID != "java" && !project.IsJava(d.name) {
		return fmt.Errorf("%q is not Java", item.URI)
	}
	if before := s.documents[d.uri]; before != nil {
		s.close(before)
	}
	d.named, d.path = d.path, locate(s.roots, d.path)
	d.config = s.configFor(d.path)
	d.configure(d.config)
	d.engine = analysis.Open([]byte(item.Text), d.options())
	d.loneCR = s.client.endsLinesAtLF && leftLoneCR(d.engine.Text().Bytes(), source.Span{End: len(item.Text)})
	d.opened = snapshot(d.engine.Result())
	d.timer = time.AfterFunc(soon, func() { s.pause(d) })
	s.documents[d.uri] = d
	s.revise(d)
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
	for _, change := range params.Changes {
		if change.Text == nil {
			return errors.New("a change has no text")
		}
	}
	d.version = params.TextDocument.Version
	s.revise(d)
	for _, change := range params.Changes {
		text := d.engine.Text()
		var edit source.Edit
		if change.Range == nil {
			// Only the part that differs, so that a client which sends whole texts is as quick as the others.
			edit, d.outOfStep = source.Difference(text.Bytes(), []byte(*change.Text)), false
		} else {
			edit = source.Edit{Span: s.client.mapper(text, d.loneCR).span(*change.Range), Text: *change.Text}
		}
		d.engine.Edit(edit)
		if s.client.endsLinesAtLF && !d.loneCR {
			d.loneCR = leftLoneCR(text.Bytes(), source.Span{Start: edit.Start, End: edit.Start + len(edit.Text)})
		}
	}
	d.typing = true
	s.schedule(d, s.Pause)
	// Lenses hold stillest when each change is measured. In a burst, or where it was just found slow,
	// that waits until an answer needs it.
	if start := time.Now(); !s.stream.flooded() && start.After(d.restsUntil) {
		s.measure(d)
		d.restsUntil = start.Add(5 * (time.Since(start) - time.Millisecond))
	}
	return nil
}

func (s *server) revise(d *document) {
	s.revision++
	d.revision, d.view = s.revision, nil
}

func (s *server) didSave(params documentParams) error {
	if path := parseAddress(params.documentURI()).path; path != "" {
		s.diskChanged(path, locate(s.roots, path))
	}
	return nil
}

func (s *server) didClose(params documentParams) error {
	d := s.documents[params.documentURI()]
	if d == nil {
		return errNotOpen
	}
	s.close(d)
	return nil
}

func (s *server) close(d *document) {
	delete(s.documents, d.uri)
	d.close()
	if d.project != nil {
		d.project.leave(d)
	}
	if d.flagged != 0 {
		s.outbox.notify(protocol.MethodTextDocumentPublishDiagnostics,
			&protocol.PublishDiagnosticsParams{URI: uri.URI(d.uri), Diagnostics: []protocol.Diagnostic{}})
	}
}

const tooLarge = "the editor sent more than 32 MB at once"

// dropped gives up on the document that a message over the limit was about: its text is no longer
// the editor's, so a figure would be wrong and a fix would do harm.
func (s *server) dropped(ends []byte) {
	s.locked(func() {
		for _, d := range s.documents {
			if bytes.Contains(ends, encode(d.uri)) {
				d.outOfStep = true
				s.revise(d)
				s.schedule(d, soon)
				return
			}
		}
		s.warn("not measured: " + tooLarge + ".")
	})
}
