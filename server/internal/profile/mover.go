package profile

import (
	"math"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/model"
)

// Mover is a contribution with the trait that it moves.
type Mover struct {
	Trait string
	model.Contribution
}

// Movers gives the n largest contributions to any trait, largest first, and no feature twice.
func (p *Profile) Movers(n int) []Mover {
	if p.Traits == nil {
		return nil
	}
	movers := make([]Mover, 0, n)
	for len(movers) < n {
		var best Mover
		for _, e := range p.Traits {
			for _, c := range e.Contributions {
				if math.Abs(c.Points) > math.Abs(best.Points) &&
					!slices.ContainsFunc(movers, func(m Mover) bool { return m.Feature == c.Feature }) {
					best = Mover{e.Target, c}
				}
			}
		}
		if best.Points == 0 {
			break
		}
		movers = append(movers, best)
	}
	return movers
}

// Points is what a feature contributes to each trait.
func (p *Profile) Points(f *measure.Feature) model.PerTarget[float64] {
	points := make(model.PerTarget[float64], len(p.Traits))
	for t, e := range p.Traits {
		points[t].Target = e.Target
		for _, c := range e.Contributions {
			if !c.NGram && c.Feature == f.ID {
				points[t].Value = c.Points
			}
		}
	}
	return points
}

// Effect is what a feature would contribute to each trait at another input. It is not ok for a feature that the
// model does not read, or for a model that is not additive.
func (p *Profile) Effect(f *measure.Feature, input float64) (points model.PerTarget[float64], ok bool) {
	return p.TraitModel().Against(p.Cohort).Effect(f.ID, input, p.Files(), p.CodeLines)
}

// Swing is what a feature does to the estimates as it goes from low to high in a file of the cohort's median length.
type Swing struct {
	Low, High float64 // inputs
	Points    model.PerTarget[float64]
}

// Swing spans the middle 80% of the cohort's files, or all of them where those are alike. It is not ok
// with traits off, for a feature that the model does not read, or for a model that is not additive.
func (p Profiler) Swing(f *measure.Feature) (swing Swing, ok bool) {
	files, _ := p.Cohort.Peers(f.ID, 1, p.Cohort.MedianFileLines)
	if files == nil || !p.ShowsTraits() {
		return swing, false
	}
	if swing.Low, swing.High = files.At(0.1), files.At(0.9); swing.Low == swing.High {
		swing.Low, swing.High = files.At(0), files.At(1)
	}
	m := p.TraitModel().Against(p.Cohort)
	from, _ := m.Effect(f.ID, swing.Low, 1, p.Cohort.MedianFileLines)
	to, ok := m.Effect(f.ID, swing.High, 1, p.Cohort.MedianFileLines)
	swing.Points = minus(to, from)
	return swing, ok
}

// minus subtracts in place.
func minus(to, from model.PerTarget[float64]) model.PerTarget[float64] {
	for t := range to {
		to[t].Value -= from[t].Value
	}
	return to
}
