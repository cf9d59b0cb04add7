package terminal

import (
	"fmt"

	"github.com/traitlens/traitlens/server/internal/profile"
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
	s.changedFindings("Findings fixed", ", at their old lines", c.Fixed, true)
	s.changedFindings("New findings", "", c.New, false)
	s.changedMethods("Easier to read", c.Easier)
	s.changedMethods("Harder to read", c.Harder)
}

// changedFindings gives, if terse, the message of only the first finding of each rule.
func (s *screen) changedFindings(title, rest string, findings []profile.Finding, terse bool) {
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
	explained := map[string]bool{}
	for _, f := range changes.Varied(findings, shown) {
		if terse && explained[f.Rule.ID] && !s.All {
			s.findingPlace(f)
		} else {
			s.finding(f)
		}
		explained[f.Rule.ID] = true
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
