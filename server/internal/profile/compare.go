package profile

import (
	"cmp"
	"math"
	"slices"

	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
)

// Comparison is what differs between two profiles: since a file was opened, after a restyle, or between two paths.
type Comparison struct {
	Before, After *Profile
	// Features holds those that differ, the one that moved furthest through the cohort first.
	Features []FeatureChange
	// Traits is nil unless both profiles have an estimate.
	Traits []TraitChange
}

// FeatureChange is one feature before and after.
type FeatureChange struct {
	Before, After Reading
	Points        model.PerTarget[float64] // the change in what it contributes to each trait
}

// TraitChange is one trait before and after.
type TraitChange struct {
	Before, After model.Estimate
}

// Points is how far the score moved.
func (c TraitChange) Points() float64 { return c.After.Score - c.Before.Score }

// Compare sets two profiles of one Profiler side by side.
func Compare(before, after *Profile) *Comparison {
	c := &Comparison{Before: before, After: after}
	if before.Skipped != nil || after.Skipped != nil {
		return c
	}
	if before.Traits != nil && after.Traits != nil {
		for t := range after.Traits {
			c.Traits = append(c.Traits, TraitChange{before.Traits[t], after.Traits[t]})
		}
	}
	for _, f := range style.Features {
		change := FeatureChange{Before: before.Reading(f), After: after.Reading(f)}
		if c.Traits != nil {
			change.Points = minus(after.Points(f), before.Points(f))
		}
		from, to := change.Before.Value, change.After.Value
		moved := slices.ContainsFunc(change.Points, func(p model.TargetValue[float64]) bool { return p.Value != 0 })
		if from.Known != to.Known || from.Value != to.Value || moved {
			c.Features = append(c.Features, change)
		}
	}
	slices.SortStableFunc(c.Features, func(a, b FeatureChange) int { return cmp.Compare(b.distance(), a.distance()) })
	return c
}

// distance is how many percentiles a feature moved. One that is not ranked stands in the middle.
func (c FeatureChange) distance() float64 {
	place := func(r Reading) float64 {
		if !r.Ranked() {
			return 50
		}
		return r.Percentile()
	}
	return math.Abs(place(c.After) - place(c.Before))
}
