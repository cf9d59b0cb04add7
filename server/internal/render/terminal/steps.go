package terminal

import (
	"fmt"
	"strings"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

func (s *screen) steps(advice *profile.Advice) {
	words := render.NextSteps(advice)
	if words == nil {
		return
	}
	s.heading(render.NextStepsTitle)
	for i, step := range words.Steps {
		if i > 0 {
			s.line()
		}
		s.hang(fmt.Sprintf("  %d. ", i+1), strings.Fields(step.Title), " ", s.strong)
		s.line("     ", s.accent(fmt.Sprintf("%s:%d", render.Printable(step.Place.Path), step.Place.Line)))
		s.paragraph("     ", step.Evidence)
		s.note("     Why: ", step.Why)
		s.note("     How: ", step.How)
	}
	if words.Praise != "" {
		s.paragraph("  ", words.Praise)
	}
}
