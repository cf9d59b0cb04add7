package terminal

import (
	"io"
	"slices"
	"text/tabwriter"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/render"
)

// WriteReadabilityEvaluation is WriteEvaluation for the readability model.
func WriteReadabilityEvaluation(out io.Writer, m *model.Readability) {
	w := textWriter{tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
	defer func() { _ = w.Flush() }()
	rows, tested := m.Skill, "The embedded model was tested."
	if len(rows) > 1 {
		rows, tested = append(slices.Clone(rows), m.MeanSkill()), "Each set was held out in turn."
	}
	w.line("Spearman's correlation with people's mean ratings. %s\n", tested)
	w.row("set", "snippets", "model", "Posnett's formula", "volume alone")
	for _, set := range rows {
		w.row(render.Printable(set.Set), render.Number(set.Snippets), render.Fixed(set.Model, 3), render.Fixed(set.Posnett, 3), render.Fixed(set.Volume, 3))
	}
	w.line("")
	w.row("input", "weight")
	for _, term := range m.Terms {
		w.row(term.Input, render.FinePoints(term.Weight))
	}
}
