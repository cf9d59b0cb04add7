package lsp

import (
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/workspace"
)

// document is what the client has been told of an open buffer. It is that buffer's workspace.Observer.
type document struct {
	address
	server *server
	buffer *workspace.Document // only handlers use it

	requested, published methodLenses // only handlers use the first, and only events the second

	loneCR      atomic.Bool   // the client keeps lone CRs within lines, and may have sent one
	lenses      atomic.Uint64 // the hash of those that the client has, or was told to ask for
	diagnostics uint64        // the hash of those that it has; only events use it
}

// Published sends the diagnostics, and tells the client what else it should ask for again.
func (d *document) Published(snapshot *workspace.Snapshot) {
	s, v := d.server, d.view(snapshot)
	diagnostics := v.diagnostics()
	if !snapshot.IsCurrent() {
		return
	}
	if hash := xxhash.Sum64(diagnostics); d.editable && hash != d.diagnostics {
		d.diagnostics = hash
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, encoded(diagnostics))
	}
	if hints := v.settings.inlayHints; s.client.refreshLenses || s.client.refreshHints && hints {
		hash := xxhash.Sum64(s.publishedLenses.encode(d, snapshot.Measurement, &d.published))
		if before := d.lenses.Swap(hash); before != hash && (before != 0 || hints) {
			s.refresh(hints)
		}
	}
	if s.client.plugin {
		s.notify("traitlens/changed", map[string]string{"uri": d.uri})
	}
}

func (d *document) OverLimit(skip *analysis.Skip) {
	d.server.warn(d.name + ": " + render.Skipped(skip) + ".")
}

func (d *document) Closed() {
	if d.diagnostics != 0 {
		d.server.notify(protocol.MethodTextDocumentPublishDiagnostics,
			&protocol.PublishDiagnosticsParams{URI: uri.URI(d.uri), Diagnostics: []protocol.Diagnostic{}})
	}
}
