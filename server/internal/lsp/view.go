package lsp

import (
	"math"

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

func (v *view) showsFindings() bool {
	return v.settings.findings && v.editable && v.Result.Skipped == nil
}

// findings gives those that are shown.
func (v *view) findings() []analysis.Finding {
	if !v.showsFindings() {
		return nil
	}
	return v.Findings()
}

func (v *view) mapper() *mapper { return v.client.mapper(v.Result.Text, v.loneCR) }

// method finds the method that is declared on a line or, given a name, the nearest one of that name.
func (v *view) method(line int, name string) (nearest analysis.Declaration, found bool) {
	lines, least := v.mapper().text, math.MaxInt
	for _, d := range v.Result.Declarations {
		if d.IsType || name != "" && d.Name != name {
			continue
		}
		at := lines.LineOf(d.NameSpan.Start)
		distance := max(at-line, line-at)
		// An accessor has no lens, so it gives way to a method on its line that has one.
		if (name != "" || distance == 0) && (distance < least || distance == least && nearest.Accessor) {
			nearest, found, least = d, true, distance
		}
	}
	return nearest, found
}
