package render

import (
	"fmt"

	"github.com/traitlens/traitlens/model"
)

// ReadabilitySkill says how far the readability model can be trusted.
func ReadabilitySkill(m *model.Readability) string {
	if len(m.Skill) == 0 {
		return "Its skill is unknown: that takes a second set of ratings to hold out."
	}
	return fmt.Sprintf("On code that it had not seen, its ranks correlated %s with people's ratings. It is no grade.", Fixed(m.MeanSkill().Model, 2))
}
