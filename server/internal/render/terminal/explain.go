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
	for _, topic := range render.Topics() {
		s.heading(topic.Name)
		for _, f := range topic.Features {
			s.paragraph("  "+layout.Pad(f.ID, 27), f.Title)
		}
	}
	s.line()
	s.note("", "traitlens explain FEATURE says what one measures and what it does to the model.")
	return s.String()
}

// Feature is the text of explain for one feature.
func (t Formatter) Feature(p profile.Profiler, f *measure.Feature) string {
	s := &screen{Formatter: t}
	s.line(s.strong(render.Capital(f.Title)), s.faint(render.Separator+f.ID))
	s.paragraph("  ", f.About)
	s.heading("Example")
	for line := range strings.SplitSeq(f.Example, "\n") {
		s.line("  ", s.accent(line))
	}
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
