package learn

import (
	"fmt"
	"math"
	"slices"
)

// Labels are the true scores that a model learns.
type Labels struct {
	Targets []string    // their ids
	Scores  [][]float64 // for each sample, a score for each target
}

// Check refuses labels that leave a target of one of so many samples without a score.
func (l Labels) Check(samples int) error {
	if len(l.Targets) == 0 || len(l.Scores) != samples {
		return fmt.Errorf("%d samples have %d rows of labels for %d targets", samples, len(l.Scores), len(l.Targets))
	}
	for t, id := range l.Targets {
		if slices.ContainsFunc(l.Scores, func(scores []float64) bool { return t >= len(scores) || math.IsNaN(scores[t]) }) {
			return fmt.Errorf("the target %s lacks labels", id)
		}
	}
	return nil
}

// Pick gives the labels of some samples, in the order given.
func (l Labels) Pick(samples []int) Labels { return Labels{l.Targets, pickFrom(l.Scores, samples)} }

// Averages gives each target's mean score.
func (l Labels) Averages() []float64 {
	averages := make([]float64, len(l.Targets))
	for _, scores := range l.Scores {
		for t := range averages {
			averages[t] += scores[t] / float64(len(l.Scores))
		}
	}
	return averages
}

// columns gives each target's scores.
func (l Labels) columns() [][]float64 {
	columns := make([][]float64, len(l.Targets))
	for _, scores := range l.Scores {
		for t := range columns {
			columns[t] = append(columns[t], scores[t])
		}
	}
	return columns
}
