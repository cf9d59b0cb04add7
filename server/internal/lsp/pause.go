package lsp

import (
	"time"

	"github.com/cespare/xxhash/v2"
	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis"
)

// soon is the wait where nobody is typing. It lets the first lenses go out ahead of the slower work.
const soon = 20 * time.Millisecond

// schedule sets when the document's next pause is, in place of any that was due.
func (s *server) schedule(d *document, wait time.Duration) {
	d.timer.Reset(wait)
}

// renew has every document's answers made again, after a change that was not to its text.
func (s *server) renew() {
	for _, d := range s.documents {
		d.view = nil
		if !d.typing {
			s.schedule(d, soon)
		}
	}
}

// pause reparses the whole buffer and publishes what follows from it. The lock is free during each slow step,
// and an edit that comes meanwhile ends the pause, as it has scheduled another.
func (s *server) pause(d *document) {
	defer s.survive(nil)
	s.pausing.Lock()
	defer s.pausing.Unlock()

	var (
		engine   *analysis.Document
		reparse  *analysis.Reparse
		revision int64
		v        *view
	)
	s.locked(func() {
		if !d.closed {
			s.measure(d)
			d.typing = false
			engine, reparse, revision = d.engine, d.engine.Pause(), d.revision
		}
	})
	if reparse != nil {
		reparse.Run()
	}
	s.locked(func() {
		if reparse != nil && engine.Settle(reparse) {
			d.view = nil
		}
		if !d.closed && d.revision == revision {
			v = s.view(d)
			s.share(d, v.result)
		}
	})
	if v == nil {
		return
	}
	diagnostics := v.diagnostics()
	hash := xxhash.Sum64(diagnostics)
	s.locked(func() {
		if !d.closed && d.revision == revision {
			s.announce(d, diagnostics, hash)
		}
	})
}

// announce sends a document's diagnostics, and tells the client what else it should ask for again.
func (s *server) announce(d *document, diagnostics []byte, hash uint64) {
	if d.editable && hash != d.flagged {
		d.flagged = hash
		s.outbox.notify(protocol.MethodTextDocumentPublishDiagnostics, encoded(diagnostics))
	}
	if s.client.refreshLenses || s.client.refreshHints && s.settings.inlayHints {
		if shown := xxhash.Sum64(s.appendLenses(nil, d)); shown != d.shown {
			if d.shown != 0 || s.settings.inlayHints {
				s.refresh(s.settings.inlayHints)
			}
			d.shown = shown
		}
	}
	if s.client.plugin {
		s.outbox.notify("traitlens/changed", map[string]string{"uri": d.uri})
	}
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
