package terminal

import (
	"io"
	"math"
	"slices"
	"text/tabwriter"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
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

const hardMethodsShown = 3

func (s *screen) readability(p *profile.Profile) {
	r := render.NewReadability(p, s.limit(hardMethodsShown, math.MaxInt))
	if r == nil {
		return
	}
	s.heading("Readability")
	s.paragraph("  ", r.Summary)
	for _, method := range r.Hard {
		s.paragraph("  • ", method.Name+" at "+method.Place.String()+" is "+method.Rank+":")
		var reasons []string
		for _, reason := range method.Reasons {
			reason.Place.Path = "" // it is the method's
			reasons = append(reasons, reason.Name+" ("+reason.Place.String()+")")
		}
		s.hang("    ", reasons, render.Separator, s.faint)
	}
	s.more(r.Unlisted)
	s.note("  ", r.Skill)
}

// longMethods has a list of its own, since length counts for little in a method's readability.
func (s *screen) longMethods(p *profile.Profile) {
	long := p.LongMethods()
	var sentences []string
	for _, m := range long[:s.limit(hardMethodsShown, len(long))] {
		sentences = append(sentences, render.Printable(m.Name)+"() at "+render.Place{Path: m.Path, Line: m.Line}.String()+" has "+render.Plural(m.Lines, "line")+".")
	}
	s.bullets("Methods of over "+render.Plural(profile.LongMethod, "line"), sentences)
	s.more(len(long) - len(sentences))
}
