package terminal

import (
	"slices"
	"strings"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/layout"
)

// How much of each list is shown without All.
const (
	featuresShown = 10
	filesShown    = 20
	findingsShown = 40
)

// Review is the text of analyze, for the paths that the user named.
func (t Formatter) Review(paths []string, review *profile.Review) string {
	s := &screen{Formatter: t}
	p, name := review.Project, pathName(paths[0])
	if len(review.Files) == 1 {
		p, name = p.Member(review.Files[0].Member), pathName(review.Files[0].Path)
	} else if len(paths) > 1 {
		name += " and " + render.Plural(len(paths)-1, "other path")
	}
	if p.Skipped != nil {
		s.line(s.strong(name))
		s.paragraph("  ", render.Skipped(p.Skipped)+".")
		return s.String()
	}
	s.line(s.strong(name), s.faint(render.Separator+render.Size(p)))
	if p.Files() > 0 {
		s.broken(review)
		s.steps(review.Advice())
		s.lead(p)
		s.readability(p)
		s.longMethods(p)
		s.style(p)
		s.traits(p)
		s.files(review)
		s.findings(review)
	}
	s.skipped(review)
	return s.String()
}

func pathName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return render.Printable(path)
}

func (s *screen) bullets(title string, sentences []string) {
	if sentences != nil {
		s.heading(title)
	}
	for _, sentence := range sentences {
		s.paragraph("  • ", sentence)
	}
}

func (s *screen) lead(p *profile.Profile) {
	if p.EnoughCode() {
		s.bullets("What stands out", render.Lead(p))
		s.note("  ", render.Cohort(p.Cohort))
	}
	s.bullets("Steady habits", render.Habits(p))
}

func (s *screen) style(p *profile.Profile) {
	readings := p.Rarest(featuresShown)
	slices.SortFunc(readings, func(a, b profile.Reading) int { return a.Feature.Index - b.Feature.Index })
	known := slices.DeleteFunc(p.Readings(), func(r profile.Reading) bool { return r.Lines == 0 })
	if s.All {
		readings = known
	}
	if len(readings) == 0 {
		return
	}
	const title, titles, values, track, medians = "Style against the cohort", 34, 20, 15, 7
	s.heading(title, layout.Padding(title, titles+2), layout.Pad("yours", values+1), layout.Pad("low", track-4), "high", layout.PadLeft("median", medians+1))
	for _, r := range readings {
		name := layout.Wrap(strings.Fields(r.Feature.Title), " ", titles-1)
		for _, line := range name[:len(name)-1] {
			s.line("  ", line)
		}
		place := ""
		if r.Ranked() {
			place = s.drawing(layout.Strip(r.Percentile(), track)) + s.faint(layout.PadLeft(render.Figure(r.Feature, r.Cohort.At(0.5)), medians+1))
		}
		s.line("  ", layout.Pad(name[len(name)-1], titles), layout.Pad(render.Brief(r), values+1), place)
	}
	s.more(len(known) - len(readings))
	var unobserved []string
	for _, r := range p.Readings() {
		if s.All && !r.Value.Known {
			unobserved = append(unobserved, r.Feature.Title)
		}
	}
	if unobserved != nil {
		s.hang("  Nothing to observe: ", unobserved, render.Separator, s.faint)
	}
}

func (s *screen) traits(p *profile.Profile) {
	if !p.ShowsTraits() {
		return
	}
	if p.Traits == nil {
		s.heading("Traits")
		s.paragraph("  ", render.NoEstimate(p)+".")
		return
	}
	axis := layout.NewTraitAxis(p.Traits, 15)
	const title, names = "Traits", 19
	s.heading(title, layout.Pad(", from the average", names+12-len(title)), axis.Heading(), "  score     range")
	for _, e := range p.Traits {
		s.line(layout.Pad("  "+render.TraitName(e.Target), names), s.strong(layout.PadLeft(render.Points(e.Score-e.Average), 5)), " ", layout.Pad(render.Margin(e), 6),
			s.drawing(axis.Bar(e)), layout.PadLeft(render.Fixed(e.Score, 1), 7), layout.PadLeft(render.Range(e), 10))
		var movers []string
		for _, c := range e.Top(3) {
			movers = append(movers, render.Label(p, c)+" "+render.FinePoints(c.Points))
		}
		if movers != nil || render.TraitAlias(e.Target) != "" {
			s.hang(layout.Pad("  "+render.TraitAlias(e.Target), names+1), movers, render.Separator, s.faint)
		}
	}
	s.line()
	s.paragraph("  ", render.Ranges(p)+" Under each trait is what moves the model most, in points; these are not causes. "+render.Skill(p))
	s.note("  ", render.Purpose)
}
