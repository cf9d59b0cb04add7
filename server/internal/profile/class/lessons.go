package class

import (
	"cmp"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
)

// Lessons is what is common enough in a class to be worth teaching.
type Lessons struct {
	Findings []RuleCount // the findings that a third of the submissions have
	Splits   []Habit     // the habits in which a quarter do not keep to the most common variant
	Sides    []Shared    // where half stand out from the cohort on the same side
}

// Side is one side of the cohort in one feature.
type Side struct {
	Feature *measure.Feature
	High    bool
}

// Shared is a side with the number of submissions that have it.
type Shared struct {
	Side
	Submissions int
}

// mostOfAKind keeps the list to what one lesson can hold.
const mostOfAKind = 2

// Lessons picks the strongest few of each kind. One submission alone never makes a lesson.
func (s *Summary) Lessons() Lessons {
	common := func(n, oneIn int) bool { return n > 1 && n*oneIn >= s.Submissions }
	var sides []Shared
	for _, f := range style.Features {
		for _, side := range []Side{{f, true}, {f, false}} {
			sides = append(sides, Shared{side, s.sides[side]})
		}
	}
	return Lessons{
		Findings: strongest(s.Findings(), 3, common, func(finding RuleCount) int { return finding.Submissions }),
		Splits:   strongest(s.Habits(), 4, common, Habit.Dissenters),
		Sides:    strongest(sides, 2, common, func(shared Shared) int { return shared.Submissions }),
	}
}

func strongest[T any](all []T, oneIn int, common func(n, oneIn int) bool, count func(T) int) []T {
	all = slices.DeleteFunc(all, func(item T) bool { return !common(count(item), oneIn) })
	slices.SortStableFunc(all, func(a, b T) int { return cmp.Compare(count(b), count(a)) })
	return all[:min(len(all), mostOfAKind)]
}

// Dissenters is the number of submissions that do not keep to the most common variant.
func (c Habit) Dissenters() int {
	n := c.Unsteady
	for _, variant := range c.Variants[min(1, len(c.Variants)):] {
		n += variant.N
	}
	return n
}
