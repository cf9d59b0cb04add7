// Package model holds a trained model: it loads one, turns a sample into numbers, and predicts and
// explains traits. It does no I/O.
//
// A product that is added to something is written float64(a*b). Without the conversion, Go fuses the two steps
// on arm64 and rounds only once, so a value that ties with the cohort's elsewhere would not tie there.
package model

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// RangeLevel is the share of true scores that a range is meant to hold.
const RangeLevel = 0.8

// Model is a trained artifact. It is safe for concurrent use, and is not changed once it is built.
type Model struct {
	Format int    `json:"format"`
	Recipe Recipe `json:"recipe"`
	Skill  Skill  `json:"skill"`
	// Margin is half the width of each trait's range.
	Margin  ByAmount[Scores] `json:"margin"`
	Encoder Encoder          `json:"encoder"`
	// The Predictor has an output for each trait, or with Recipe.Classes for each of Classes, in order.
	Predictor Predictor `json:"predictor"`
	Classes   Classes   `json:"classes,omitzero"`
	Cohort    Cohort    `json:"cohort"`
}

// ByAmount holds a figure for an estimate from all of an author's code and for one from a single file.
type ByAmount[T any] struct {
	AllCode T `json:"all_code"`
	OneFile T `json:"one_file"`
}

// For picks the figure that applies to a sample of so many programs.
func (b *ByAmount[T]) For(programs int) *T {
	if programs > 1 {
		return &b.AllCode
	}
	return &b.OneFile
}

// Estimate is what a model makes of one trait.
type Estimate struct {
	Score, Low, High float64
	// Average is the cohort's mean score. A display leads with Score - Average.
	Average float64
	// Baseline plus the points of all Contributions is Score. Only Explain sets them.
	// Baseline is Average in the default model, but not in every model.
	Baseline      float64
	Contributions []Contribution // in the model's order; none is 0
}

// Contribution is how far one feature moves one trait.
type Contribution struct {
	Feature string // a feature id, or with NGram the user's own text
	NGram   bool
	Points  float64
}

// Top gives the n largest contributions, whatever their sign, largest first.
func (e *Estimate) Top(n int) []Contribution {
	larger := func(a, b Contribution) int { return cmp.Compare(math.Abs(b.Points), math.Abs(a.Points)) }
	if n >= len(e.Contributions) {
		return slices.SortedStableFunc(slices.Values(e.Contributions), larger)
	}
	top := make([]Contribution, 0, n+1)
	for _, c := range e.Contributions {
		at := len(top)
		for at > 0 && larger(c, top[at-1]) < 0 {
			at--
		}
		if at < n {
			top = slices.Insert(top, at, c)[:min(len(top)+1, n)]
		}
	}
	return top
}

// Needs says what a Sample must hold for this model.
func (m *Model) Needs() Needs { return m.Recipe.Needs() }

// Predict estimates the traits. It answers for any amount of code; displays apply MinCodeLines.
func (m *Model) Predict(s Sample) PerTrait[Estimate] {
	var scores Scores
	instances := m.Recipe.Instances(s)
	for _, instance := range instances {
		row := m.Encoder.Encode(instance, m.Recipe.ReplaceConstructs)
		for t, score := range m.Classes.Decide(m.Predictor.Predict(row)) {
			scores[t] += score / float64(len(instances))
		}
	}
	var estimates PerTrait[Estimate]
	for _, t := range Traits {
		estimates[t] = m.estimate(t, scores[t], s)
	}
	return estimates
}

func (m *Model) estimate(t Trait, score float64, s Sample) Estimate {
	margin := m.Margin.For(len(s.Programs))[t]
	return Estimate{Score: score, Low: score - margin, High: score + margin, Average: m.Cohort.Average[t]}
}

// Explainable gives nil if the model can split a score exactly into contributions, and else the reason why not.
func (m *Model) Explainable() error {
	switch {
	case m.Recipe.Classes:
		return errors.New("it picks one score as a class, and that choice is not a sum of contributions")
	case m.Predictor.Kernel != nil:
		return errors.New("it compares code with whole training samples, so no feature has a contribution of its own")
	case m.Predictor.Network != nil:
		return errors.New("it is a neural network, whose score is not a sum of contributions")
	}
	return nil
}

// Explain is Predict with each trait's baseline and contributions. For a model that is not
// Explainable there are no contributions, and the baseline is the score.
func (m *Model) Explain(s Sample) PerTrait[Estimate] {
	if m.Explainable() != nil {
		estimates := m.Predict(s)
		for t := range estimates {
			estimates[t].Baseline = estimates[t].Score
		}
		return estimates
	}
	instances := m.Recipe.Instances(s)
	rows := make([]Row, len(instances))
	for i, instance := range instances {
		rows[i] = m.Encoder.Encode(instance, m.Recipe.ReplaceConstructs)
	}
	var estimates PerTrait[Estimate]
	for _, t := range Traits {
		baseline, points := m.Predictor.Explain(int(t), rows)
		contributions := make([]Contribution, 0, len(points.Index))
		score := baseline
		for i, column := range points.Index {
			if points.Value[i] != 0 {
				name, nGram := m.Encoder.Name(int(column))
				contributions = append(contributions, Contribution{name, nGram, points.Value[i]})
				score += points.Value[i]
			}
		}
		estimates[t] = m.estimate(t, score, s)
		estimates[t].Baseline, estimates[t].Contributions = baseline, contributions
	}
	return estimates
}

// Additive reports whether each contribution depends on its own feature's input alone, so that Effect holds.
func (m *Model) Additive() bool {
	return m.Predictor.Linear != nil && !m.Recipe.Classes && m.Recipe.Approach == AuthorBased &&
		len(m.Encoder.Measures) == 0 && len(m.Encoder.Vocabularies) == 0
}

// Effect is what a feature would contribute to each trait at an input that was measured on so many
// code lines (see Sample.Input). It is not ok unless the model is Additive and reads that feature.
func (m *Model) Effect(id string, input float64, codeLines int) (points Scores, ok bool) {
	column := slices.IndexFunc(m.Encoder.Style, func(n NormalScore) bool { return n.Feature == id })
	if column < 0 || !m.Additive() {
		return points, false
	}
	score := m.Encoder.Style[column].Of(input, codeLines)
	for t := range points {
		points[t] = m.Predictor.Linear[t].Weights[column] * score
	}
	return points, true
}
