package model

import (
	"fmt"

	"github.com/traitlens/traitlens/model/cohort"
)

// format1 is a model file of format 1. It has no list of targets: it always predicts the same five,
// and keeps each one's margin, classes and average in three places.
type format1 struct {
	Model
	Margin  ByAmount[map[string]float64] `json:"margin"`
	Classes struct {
		Scores map[string][]float64 `json:"scores"`
	} `json:"classes"`
	Cohort struct {
		cohort.Cohort
		Average map[string]float64 `json:"average"`
		Scale   [2]float64         `json:"scale"`
	} `json:"cohort"`
}

func (f *format1) upgrade() (*Model, error) {
	m := f.Model
	m.Format, m.Cohort, m.Scale, m.Targets = Format, &f.Cohort.Cohort, f.Cohort.Scale, nil
	for _, id := range []string{"openness", "conscientiousness", "extroversion", "agreeableness", "neuroticism"} {
		average, ok := f.Cohort.Average[id]
		if !ok {
			return nil, fmt.Errorf("the trait %s is missing", id)
		}
		margin := ByAmount[float64]{f.Margin.AllCode[id], f.Margin.OneFile[id]}
		m.Targets = append(m.Targets, Target{ID: id, Average: average, Margin: margin, Classes: f.Classes.Scores[id]})
	}
	return &m, nil
}
