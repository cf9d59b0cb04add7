package terminal

import (
	"fmt"

	"github.com/traitlens/traitlens/server/internal/profile/changes"
	"github.com/traitlens/traitlens/server/internal/render"
)

// How much of each list of a comparison is shown without All.
const (
	changedFindingsShown = 8
	changedMethodsShown  = 5
	changedFeaturesShown = 12
)

func (s *screen) changes(c *changes.Changes) {
	s.blank()
	s.paragraph("", render.ChangesGist(c)+".")
	s.changedFindings("Findings fixed", ", at their old lines", c.Fixed)
	s.changedFindings("New findings", "", c.New)
	s.changedMethods("Easier to read", c.Easier)
	s.changedMethods("Harder to read", c.Harder)
}

func (s *screen) changedFindings(title, rest string, findings []changes.Finding) {
	if len(findings) == 0 {
		return
	}
	s.heading(title, rest)
	shown := s.limit(changedFindingsShown, len(findings))
	if shown < len(findings) {
		rules := make([]string, len(findings))
		for i, f := range findings {
			rules[i] = f.Rule.ID
		}
		s.counts(countNames(rules))
	}
	for _, f := range changes.Varied(findings, shown) {
		s.finding(f.Path, f.Finding)
	}
	s.more(len(findings) - shown)
}

func (s *screen) changedMethods(title string, methods []changes.Method) {
	if len(methods) == 0 {
		return
	}
	s.heading(title, ", by the readability model")
	shown := s.limit(changedMethodsShown, len(methods))
	for _, m := range methods[:shown] {
		s.line("  ", s.accent(fmt.Sprintf("%s:%d", pathName(m.After.Path), m.After.Line)), " ", s.strong(render.Printable(m.After.Name)+"()"))
		s.paragraph("    ", render.Capital(render.MethodChange(m))+".")
	}
	s.more(len(methods) - shown)
}
