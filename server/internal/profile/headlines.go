package profile

import (
	"cmp"
	"math"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
)

// unusual is the share of the cohort that must lie to one side of a habit for it to stand out.
const unusual = 0.8

// Distinctive gives up to n habits that stand out against the cohort, the rarest first, and one to a topic.
func (p *Profile) Distinctive(n int) (habits []Reading) {
	if !p.EnoughCode() {
		return nil
	}
	for _, r := range p.Telling(len(style.Features)) {
		if share, _ := r.Lean(); share < unusual || len(habits) == n {
			break
		}
		if !slices.ContainsFunc(habits, func(h Reading) bool { return h.Feature.Heading == r.Feature.Heading }) {
			habits = append(habits, r)
		}
	}
	return habits
}

// Telling gives up to n ranked readings that speak of the author's way of writing, the rarest first.
func (p *Profile) Telling(n int) []Reading {
	type ranked struct {
		Reading
		share, distance float64
	}
	all := make([]ranked, 0, len(style.Features))
	for _, f := range style.Features {
		if r := p.Reading(f); r.Ranked() && r.tellsOfHabit() {
			share, _ := r.Lean()
			// Several habits can lie beyond the whole cohort, so the distance from its middle settles ties.
			all = append(all, ranked{r, share, math.Abs(r.Input-r.Cohort.At(0.5)) / (r.Cohort.At(1) - r.Cohort.At(0))})
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int {
		return cmp.Or(cmp.Compare(b.share, a.share), cmp.Compare(b.distance, a.distance))
	})
	telling := make([]Reading, min(n, len(all)))
	for i := range telling {
		telling[i] = all[i].Reading
	}
	return telling
}

// tellsOfHabit leaves out counts, which follow the task more than the author, figures that repeat
// another of their family, and ratios that rest on too few places.
func (r Reading) tellsOfHabit() bool {
	switch {
	case r.Feature.Unit == measure.Count, r.Feature.Statistic.Kind == measure.P80:
		return false
	case r.Feature.Statistic.Kind == measure.Maximum:
		return r.Feature.Mean == nil
	case r.Feature.Unit == measure.Share:
		return r.Value.Total >= 4
	case r.Feature.Unit == measure.PerLine:
		return r.Value.Count != 1
	}
	return true
}
