package lsp

import (
	"cmp"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/workspace"
)

type rangeParams struct {
	documentParams
	Range protocol.Range `json:"range"`
}

type inlayHint struct {
	Position    protocol.Position `json:"position"`
	Label       string            `json:"label"`
	Tooltip     string            `json:"tooltip"`
	PaddingLeft bool              `json:"paddingLeft"`
}

// inlayHints gives each lens in short at the end of its line. What moves the estimates takes a free line nearby.
func (s *server) inlayHints(d *document, params rangeParams) (any, error) {
	hints, settings := []inlayHint{}, s.settings.Load()
	if !settings.inlayHints {
		return hints, nil
	}
	d.buffer.Borrow(func(m workspace.Measurement) {
		positions := s.client.mapper(m.Result.Text, d.loneCR.Load())
		add := func(line int, label string, whole *wording) {
			if line >= int(params.Range.Start.Line) && line <= int(params.Range.End.Line) {
				hints = append(hints, inlayHint{positions.position(positions.text.Line(line).End), label, cmp.Or(whole.Tooltip, whole.Title), true})
			}
		}
		lenses := slices.Collect(s.requestedLenses.lenses(m, positions, settings.ofMethods(&d.requested)))
		head := int(lenses[0].on.Start.Line)
		estimates, movers := render.ProfileHints(m.Profiler.File(m.Result))
		add(head, estimates, lenses[0].wording)
		for _, line := range []int{head + 1, head - 1, head + 2} {
			taken := slices.ContainsFunc(lenses, func(l lens) bool { return int(l.on.Start.Line) == line })
			if movers != "" && !taken && line >= 0 && line < positions.text.Lines() {
				add(line, movers, lenses[0].wording)
				break
			}
		}
		for _, l := range lenses[1:] {
			label := render.Shorten(l.Title, render.HintWidth)
			if l.subject == aboutProject {
				label = render.ProjectSummary(m.Project, render.HintWidth)
			}
			add(int(l.on.Start.Line), label, l.wording)
		}
	})
	return hints, nil
}
