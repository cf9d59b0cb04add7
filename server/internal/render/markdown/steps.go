package markdown

import (
	"fmt"
	"strings"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

func (m *document) steps(advice *profile.Advice) {
	words := render.NextSteps(advice)
	if words == nil {
		return
	}
	m.add(section(render.NextStepsTitle))
	for i, s := range words.Steps {
		m.add(fmt.Sprintf("%d. %s %s\n   - %s\n   - Why: %s\n   - How: %s", i+1, bold(escape(s.Title)), link(s.Place), escape(s.Evidence), s.Why, escape(s.How)))
	}
	if words.Praise != "" {
		m.add(words.Praise)
	}
}

// WithSteps puts the next steps above a hover, a line each. The whole profile has their reasons.
func WithSteps(advice *profile.Advice, hover string) string {
	words := render.NextSteps(advice)
	if words == nil {
		return hover
	}
	var m document
	if words.Praise != "" {
		m.add(words.Praise, hover)
		return m.String()
	}
	lines := make([]string, len(words.Steps))
	for i, s := range words.Steps {
		lines[i] = fmt.Sprintf("%d. %s, %s", i+1, escape(s.Title), escape(s.Place.String()))
	}
	m.add(bold(render.NextStepsTitle), strings.Join(lines, "\n"), hover)
	return m.String()
}
