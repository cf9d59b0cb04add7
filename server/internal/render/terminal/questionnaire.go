package terminal

import (
	"fmt"

	"github.com/traitlens/traitlens/model/eval"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/layout"
)

// lowAlpha lies well under the 0.79 to 0.89 that the questionnaire's scales have in large samples.
const lowAlpha = 0.6

// Questionnaire says how good the labels are, and what so many authors can show. It is "" for nil, and else ends in an empty line.
func Questionnaire(q *eval.Questionnaire) string {
	if q == nil {
		return ""
	}
	s, low := &screen{}, false
	const names = 32
	s.line(layout.Pad(q.Name+", "+render.Plural(q.Respondents, "respondent"), names+2), "alpha  answered all items")
	for _, scale := range q.Scales {
		alpha := "none"
		if scale.Value.Alpha != nil {
			alpha = render.Fixed(*scale.Value.Alpha, 2)
		}
		low = low || scale.Value.Alpha == nil || *scale.Value.Alpha < lowAlpha
		s.line("  ", layout.Pad(render.TraitName(scale.Target), names), layout.PadLeft(alpha, 5), layout.PadLeft(render.Number(scale.Value.Complete), 20))
	}
	if low {
		s.paragraph("", fmt.Sprintf("An alpha under %v means that a scale's items disagree, which in a small class can be chance. Check that they are numbered in the questionnaire's order, "+
			"and that no answers were reversed beforehand.", lowAlpha))
	}
	s.paragraph("", fmt.Sprintf("%s with code can detect a correlation of %s or more (%s power, two-sided at %v). A weaker one could well be missed.",
		render.Plural(q.Authors, "author"), render.Fixed(q.DetectableCorrelation, 2), render.Percent(eval.Power), eval.Significance))
	s.line()
	return s.String()
}
