package terminal

import (
	"math"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/changes"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/layout"
)

// Comparison is the text of compare.
func (t Formatter) Comparison(oldPath, newPath string, c *changes.Comparison) string {
	s := &screen{Formatter: t}
	s.line("Old: ", s.strong(pathName(oldPath)), s.faint(render.Separator+render.Size(c.Before)))
	s.line("New: ", s.strong(pathName(newPath)), s.faint(render.Separator+render.Size(c.After)))
	s.changes(c.Changes)
	s.comparison(c.Comparison, s.limit(changedFeaturesShown, len(c.Features)))
	return s.String()
}

// Preview is the text of restyle --diff on a terminal.
func (t Formatter) Preview(path string, preview *profile.Preview) string {
	s := &screen{Formatter: t}
	for line := range strings.Lines(preview.Diff(pathName(path))) {
		body := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		shown := render.Source(body)
		switch line[0] {
		case '+':
			shown = s.accent(shown)
		case '-':
			shown = s.paint(shown, color.FgMagenta)
		case '@':
			shown = s.faint(shown)
		}
		s.WriteString(shown + "\n")
	}
	s.effect(preview)
	return s.String()
}

// Patch is Preview for a pipe or a file. Its diff is of the file's own bytes, so that patch can apply it.
func (t Formatter) Patch(path string, before, after []byte, preview *profile.Preview) string {
	name := pathName(path)
	if strings.Contains(name, " ") {
		name += "\t" // without it, patch ends the name at the space
	}
	s := &screen{Formatter: t}
	s.WriteString(profile.ExactDiff(name, before, after))
	s.effect(preview)
	return s.String()
}

func (s *screen) effect(preview *profile.Preview) {
	s.blank()
	s.hang("", render.StyleTitles(preview.Styles), render.Separator, s.strong)
	s.comparison(preview.Comparison, len(preview.Features))
}

func (s *screen) comparison(c *profile.Comparison, most int) {
	moved := render.Moved(c)
	// Counts follow the task more than the author, so they come last.
	isCount := func(c profile.FeatureChange) int { return measure.OneIf(c.After.Feature.Unit == measure.Count) }
	slices.SortStableFunc(moved, func(a, b profile.FeatureChange) int { return isCount(a) - isCount(b) })
	s.heading("Style", ", the largest change against the cohort first")
	for _, change := range moved[:min(most, len(moved))] {
		s.line("  ", layout.Pad(change.After.Feature.Title+" ", 42), render.Change(change))
	}
	if s.more(len(moved) - most); moved == nil {
		s.line("  No feature changed.")
	}
	if change, _ := render.ReadabilityChange(c); change != "" {
		s.heading("Readability")
		s.paragraph("  ", render.Capital(change)+".")
	}
	if !c.After.ShowsTraits() {
		return
	}
	if c.Traits == nil {
		s.heading("Traits")
		s.paragraph("  ", render.ChangeInRange(c))
		return
	}
	const title, names = "Traits", 32
	s.heading(title, layout.Pad(", from the average", names-len(title)), "    before       after    change")
	for _, change := range c.Traits {
		s.line(layout.Pad("  "+render.TraitTitle(change.After.Target), names), difference(change.Before), difference(change.After), s.strong(layout.PadLeft(render.TraitMove(change), 8)))
		if cause, points := largestCause(c, change.After.Target); math.Abs(points) >= 0.005 {
			s.note("    ", "most from "+cause+" "+render.FinePoints(points))
		}
	}
	s.line()
	s.paragraph("  ", render.ChangeInRange(c)+" "+render.Skill(c.After))
}

func difference(e model.Estimate) string {
	return layout.PadLeft(render.Points(e.Score-e.Average), 6) + " " + layout.Pad(render.Margin(e), 5)
}

func largestCause(c *profile.Comparison, trait string) (title string, points float64) {
	for _, change := range c.Features {
		if math.Abs(change.Points.Of(trait)) > math.Abs(points) {
			title, points = change.After.Feature.Title, change.Points.Of(trait)
		}
	}
	return title, points
}
