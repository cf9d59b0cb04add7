package terminal

import (
	"fmt"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/layout"
)

// Features is the text of explain without a feature: the list of them all.
func (t Formatter) Features() string {
	s := &screen{Formatter: t}
	hidden := 0
	for _, topic := range render.Topics() {
		s.heading(topic.Name)
		for _, f := range topic.Features {
			if t.All || !f.Secondary {
				s.paragraph("  "+layout.Pad(f.ID, 27), f.Title)
			} else {
				hidden++
			}
		}
	}
	s.line()
	s.more(hidden)
	s.heading("Rules")
	var ids []string
	for _, rule := range style.Rules {
		ids = append(ids, rule.ID)
	}
	s.hang("  ", ids, render.Separator, func(line string) string { return line })
	s.line()
	s.note("", "traitlens explain NAME says what one is, why it matters and what it does to the model.")
	return s.String()
}

// Rule is the text of explain for a rule that is not named after a feature.
func (t Formatter) Rule(rule *measure.Rule) string {
	s := &screen{Formatter: t}
	s.line(s.strong("Finding"), s.faint(render.Separator+rule.ID))
	s.paragraph("  ", rule.About)
	s.rationale(rule.Rationale)
	return s.String()
}

func (s *screen) rationale(r *measure.Rationale) {
	verdict, before, after := render.RationaleHeadings(r)
	s.heading(verdict)
	s.paragraph("  ", r.Why)
	s.code(before, r.Before)
	s.code(after, r.After)
}

func (s *screen) code(title, java string) {
	s.heading(title)
	for line := range strings.SplitSeq(java, "\n") {
		s.line("  ", s.accent(line))
	}
}

// Feature is the text of explain for one feature.
func (t Formatter) Feature(p profile.Profiler, f *measure.Feature) string {
	s := &screen{Formatter: t}
	s.line(s.strong(render.Capital(f.Title)), s.faint(render.Separator+f.ID))
	s.paragraph("  ", f.About)
	s.code("Example", f.Example)
	s.rationale(f.Rationale)
	s.heading("Source")
	s.paragraph("  ", render.Origin(f))
	if typical := render.TypicalFile(p.Cohort, f); typical != "" {
		s.heading("In the cohort")
		s.paragraph("  ", typical+" "+render.Cohort(p.Cohort))
	}
	s.heading("Reliability")
	s.paragraph("  ", render.Reliability(f))
	for _, rule := range style.Rules {
		if rule.Feature == f {
			s.heading("Finding", render.Separator+rule.ID)
			s.paragraph("  ", rule.About)
		}
	}
	if !p.ShowsTraits() {
		return s.String()
	}
	s.heading("Effect on the model")
	swing, ok := p.Swing(f)
	if !ok {
		s.paragraph("  ", render.NoSwing(p.TraitModel(), f))
		return s.String()
	}
	s.paragraph("  ", fmt.Sprintf("In a file of %s, going from %s moves the estimates by these points:",
		render.Plural(p.Cohort.MedianFileLines, "code line"), render.Between(f, swing.Low, swing.High)))
	for _, t := range p.TraitModel().Targets {
		margin := t.Margin.OneFile
		s.line("    ", layout.Pad(render.TraitTitle(t.ID), 30), s.strong(layout.PadLeft(render.FinePoints(swing.Points.Of(t.ID)), 6)),
			s.faint("  against a range of "+render.Margin(model.Estimate{Low: -margin, High: margin})))
	}
	s.paragraph("  ", render.NotACause+" "+render.SkillOf(p.TraitModel(), 1))
	return s.String()
}
