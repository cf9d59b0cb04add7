// Package model holds a trained model: it loads one, turns a sample into numbers, and predicts and
// explains its targets. It does no I/O.
//
// A product that is added to something is written float64(a*b). Without the conversion, Go fuses the two steps
// on arm64 and rounds only once, so a value that ties with the cohort's elsewhere would not tie there.
package model

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/traitlens/traitlens/model/cohort"
)

// RangeLevel is the share of true scores that a range is meant to hold.
const RangeLevel = 0.8

// Model is a trained artifact. It is safe for concurrent use, and is not changed once it is built.
type Model struct {
	Format  int      `json:"format"`
	Recipe  Recipe   `json:"recipe"`
	Targets []Target `json:"targets"`
	// Scale is the lowest and the highest score to draw.
	Scale   [2]float64 `json:"scale"`
	Skill   Skill      `json:"skill"`
	Encoder Encoder    `json:"encoder"`
	// The Predictor has an output for each target, or with Recipe.Classes for each of its classes, in order.
	Predictor Predictor `json:"predictor"`
	// Cohort is the training authors, among whom the model ranks a sample unless it is set Against others.
	Cohort *cohort.Cohort `json:"cohort"`
}

// Against gives the model with its ranks taken in another cohort. It learned how people differ within one course,
// so its estimates are then differences from that cohort's average.
func (m *Model) Against(c *cohort.Cohort) *Model {
	against := *m
	against.Cohort = c
	return &against
}

// TargetIDs names the targets, in order.
func (m *Model) TargetIDs() []string {
	ids := make([]string, len(m.Targets))
	for t := range ids {
		ids[t] = m.Targets[t].ID
	}
	return ids
}

// PredictsTraits reports whether the targets are personality traits.
func (m *Model) PredictsTraits() bool {
	return slices.ContainsFunc(m.Targets, func(t Target) bool { return slices.Contains(Traits, t.ID) })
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

// Estimate is what a model makes of one target.
type Estimate struct {
	Target           string
	Score, Low, High float64
	// Average is the mean of the training labels. A display leads with Score - Average.
	Average float64
	// Baseline plus the points of all Contributions is Score. Only Explain sets them.
	// Baseline is Average in the default model, but not in every model.
	Baseline      float64
	Contributions []Contribution // in the model's order; none is 0
}

// Contribution is how far one feature moves one estimate.
type Contribution struct {
	Feature string `json:"feature"` // a feature id, or with NGram the user's own text
	NGram   bool   `json:"ngram,omitempty"`
	// High is set where the model took the feature to be above the usual.
	High   bool    `json:"-"`
	Points float64 `json:"points"`
}

// Top gives the n largest contributions, whatever their sign, largest first.
func (e *Estimate) Top(n int) []Contribution {
	larger := func(a, b Contribution) int { return cmp.Compare(math.Abs(b.Points), math.Abs(a.Points)) }
	if n >= len(e.Contributions) {
		order := make([]sized, 0, 64) // far cheaper to move about than they are
		for i, c := range e.Contributions {
			order = append(order, sized{math.Abs(c.Points), i})
		}
		slices.SortFunc(order, sized.compare)
		all := make([]Contribution, 0, len(order))
		for _, c := range order {
			all = append(all, e.Contributions[c.index])
		}
		return all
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

type sized struct {
	size  float64
	index int
}

func (a sized) compare(b sized) int {
	if a.size > b.size {
		return -1
	} else if a.size < b.size {
		return 1
	}
	return a.index - b.index
}

// Needs says what a Sample must hold for this model.
func (m *Model) Needs() Needs { return m.Recipe.Needs() }

// ReadsEachProgram is false for a model that asks of a sample's programs only whether there are several,
// and how many code lines they have together.
func (m *Model) ReadsEachProgram() bool {
	return m.Recipe.Approach != AuthorBased || len(m.Encoder.Style) > 0 || len(m.Encoder.Vocabularies) > 0
}

// Predict estimates each target. It answers for any amount of code; displays apply cohort.MinCodeLines.
func (m *Model) Predict(s Sample) []Estimate {
	rows, scores := m.encode(s), make([]float64, len(m.Targets))
	for _, row := range rows {
		for t, score := range Decide(m.Targets, m.Predictor.Predict(row)) {
			scores[t] += score / float64(len(rows))
		}
	}
	estimates := make([]Estimate, len(m.Targets))
	for t := range estimates {
		estimates[t] = m.Targets[t].estimate(scores[t], s)
	}
	return estimates
}

func (m *Model) encode(s Sample) []Row {
	instances := m.Recipe.Instances(s)
	rows := make([]Row, len(instances))
	for i, instance := range instances {
		rows[i] = m.Encoder.Encode(instance, m.Cohort, m.Recipe.ReplaceConstructs)
	}
	return rows
}

func (t *Target) estimate(score float64, s Sample) Estimate {
	margin := *t.Margin.For(len(s.Programs))
	return Estimate{Target: t.ID, Score: score, Low: score - margin, High: score + margin, Average: t.Average}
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

// Explain is Predict with each estimate's baseline and contributions. For a model that is not
// Explainable there are no contributions, and the baseline is the score.
func (m *Model) Explain(s Sample) []Estimate {
	if m.Explainable() != nil {
		estimates := m.Predict(s)
		for t := range estimates {
			estimates[t].Baseline = estimates[t].Score
		}
		return estimates
	}
	rows, estimates := m.encode(s), make([]Estimate, len(m.Targets))
	for t := range estimates {
		baseline, points := m.Predictor.Explain(t, rows)
		contributions := make([]Contribution, 0, len(points.Index))
		score := baseline
		for i, column := range points.Index {
			if points.Value[i] != 0 {
				name, nGram := m.Encoder.Name(int(column))
				contributions = append(contributions, Contribution{name, nGram, sumAt(rows, column, i) > 0, points.Value[i]})
				score += points.Value[i]
			}
		}
		estimates[t] = m.Targets[t].estimate(score, s)
		estimates[t].Baseline, estimates[t].Contributions = baseline, contributions
	}
	return estimates
}

// sumAt takes the place at which the column probably lies in a row.
func sumAt(rows []Row, column int32, place int) (sum float64) {
	for i := range rows {
		if row := &rows[i]; place < len(row.Index) && row.Index[place] == column {
			sum += row.Value[place]
		} else {
			sum += row.At(column)
		}
	}
	return sum
}

// Additive reports whether each contribution depends on its own feature's input alone, so that Effect holds.
func (m *Model) Additive() bool {
	return m.Predictor.Linear != nil && !m.Recipe.Classes && m.Recipe.Approach == AuthorBased &&
		len(m.Encoder.Measures) == 0 && len(m.Encoder.Vocabularies) == 0
}

// Effect is what a feature would contribute to each target at an input, in a sample of so many programs and
// code lines. It is not ok unless the model is Additive and reads that feature.
func (m *Model) Effect(id string, input float64, programs, codeLines int) (points PerTarget[float64], ok bool) {
	if !m.Additive() {
		return nil, false
	}
	var score float64
	column := slices.IndexFunc(m.Encoder.Ranks, func(r Rank) bool { return r.Feature == id })
	if column >= 0 {
		if peers, _ := m.Cohort.Peers(id, programs, codeLines); peers != nil {
			score = m.Encoder.Ranks[column].Of(input, peers, codeLines)
		}
	} else if column = slices.IndexFunc(m.Encoder.Style, func(n NormalScore) bool { return n.Feature == id }); column >= 0 {
		score = m.Encoder.Style[column].Of(input, codeLines)
	} else {
		return nil, false
	}
	return NewPerTarget(m.TargetIDs(), func(t int) float64 { return m.Predictor.Linear[t].Weights[column] * score }), true
}
