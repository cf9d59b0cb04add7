package lsp

import (
	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/workspace"
)

// view is a snapshot as one client sees it. It is immutable.
type view struct {
	*workspace.Snapshot
	address
	client   client
	settings *settings
	loneCR   bool
}

func (d *document) view(snapshot *workspace.Snapshot) *view {
	return &view{snapshot, d.address, d.server.client, d.server.settings.Load(), d.loneCR.Load()}
}

func (d *document) currentView() *view { return d.view(d.buffer.Snapshot()) }

// findings gives those that are shown.
func (v *view) findings() []analysis.Finding {
	if !v.settings.findings || !v.editable || v.Result.Skipped != nil {
		return nil
	}
	return v.Findings()
}

func (v *view) mapper() *mapper { return v.client.mapper(v.Result.Text, v.loneCR) }

// methodOn finds the method whose lens stands on a line.
func (v *view) methodOn(line int) (analysis.Declaration, bool) {
	lines := v.mapper().text
	for _, d := range v.Result.Declarations {
		if !d.IsType && lines.LineOf(d.NameSpan.Start) == line {
			return d, true
		}
	}
	return analysis.Declaration{}, false
}
