package export

import (
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

// jsonReview is a project whose findings are known, and so its next steps.
type jsonReview struct {
	jsonProject
	NextSteps []jsonStep `json:"next_steps"`
}

type jsonStep struct {
	Kind    profile.StepKind `json:"kind"`
	Path    string           `json:"path"`
	Line    int              `json:"line"`
	Message string           `json:"message"`
}

func reviewJSON(review *profile.Review) jsonReview {
	result := jsonReview{projectJSON("", review.Project), []jsonStep{}}
	if words := render.NextSteps(review.Advice()); words != nil {
		for _, s := range words.Steps {
			result.NextSteps = append(result.NextSteps, jsonStep{s.Kind, s.Place.Path, s.Place.Line, s.Message()})
		}
	}
	return result
}
