package class

import (
	"cmp"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// Lessons is what is common enough in a class to be worth teaching.
type Lessons struct {
	Findings []RuleCount // the findings that a third of the submissions have
	Splits   []Habit     // the habits in which a quarter do not keep to the most common variant
	Sides    []Shared    // where half lie at the same end of the cohort
}

// Side is one end of the cohort in one feature.
type Side struct {
	Feature *measure.Feature
	High    bool
}

// OuterPercent is the part of the cohort's ranks that makes a Side.
const OuterPercent = 15

func sideOf(r profile.Reading) (side Side, outer bool) {
	if !r.Ranked() || profile.HeadlineBar(r.Feature) != "" {
		return side, false
	}
	rank := r.Percentile()
	return Side{r.Feature, rank > 50}, rank < OuterPercent || rank > 100-OuterPercent
}

// Shared is a side with the number of submissions that have it.
type Shared struct {
	Side
	Submissions int
}

// Lessons picks the strongest few of each kind, and no two that one example would teach.
// One submission alone never makes a lesson.
func (s *Summary) Lessons() Lessons {
	var sides []Shared
	for _, f := range style.Features {
		for _, side := range []Side{{f, true}, {f, false}} {
			sides = append(sides, Shared{side, s.sides[side]})
		}
	}
	return Lessons{
		Findings: strongest(s, s.Findings(), 3, 4, func(c RuleCount) (int, *measure.Rationale) { return c.Submissions, c.Rule.Rationale }),
		Splits:   strongest(s, s.Habits(), 4, 2, func(h Habit) (int, *measure.Rationale) { return h.Dissenters(), h.Rule().Rationale }),
		Sides:    strongest(s, sides, 2, 2, func(s Shared) (int, *measure.Rationale) { return s.Submissions, s.Feature.Rationale }),
	}
}

// strongest gives the most common of the items that one submission in oneIn has.
func strongest[T any](s *Summary, all []T, oneIn, most int, about func(T) (submissions int, example *measure.Rationale)) (picked []T) {
	slices.SortStableFunc(all, func(a, b T) int {
		inA, _ := about(a)
		inB, _ := about(b)
		return cmp.Compare(inB, inA)
	})
	taught := map[*measure.Rationale]bool{}
	for _, item := range all {
		if n, example := about(item); len(picked) < most && n > 1 && n*oneIn >= s.Submissions && !taught[example] {
			picked, taught[example] = append(picked, item), true
		}
	}
	return picked
}

// Dissenters is the number of submissions that keep to another variant than the most common, or to none.
func (h Habit) Dissenters() int {
	n := h.Unsteady
	for _, variant := range h.Variants[min(1, len(h.Variants)):] {
		n += variant.N
	}
	return n
}

// Rule is the one that holds code to the habit.
func (h Habit) Rule() *measure.Rule { return style.Catalogue.Rule(h.Of.ID) }
