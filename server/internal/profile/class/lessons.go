package class

import (
	"cmp"
	"slices"

	"github.com/traitlens/traitlens/analysis/feature"
)

// Lessons is what so much of a class shares that it is worth the whole room's time.
type Lessons struct {
	Slips    []Slip   // the findings that a third of the submissions have
	Splits   []Choice // the habits in which a quarter do not keep to the most common way
	Leanings []Shared // where half stand out from the cohort on the same side
}

// Leaning is one side of the cohort in one feature.
type Leaning struct {
	Feature *feature.Feature
	High    bool
}

// Shared is a leaning with the number of submissions that have it.
type Shared struct {
	Leaning
	Submissions int
}

// mostOfAKind keeps the list to what one lesson can hold.
const mostOfAKind = 2

// Lessons picks the strongest few of each kind. One submission alone never makes a lesson.
func (s *Summary) Lessons() Lessons {
	common := func(n, oneIn int) bool { return n > 1 && n*oneIn >= s.Submissions }
	var leanings []Shared
	for _, f := range feature.All {
		for _, leaning := range []Leaning{{f, true}, {f, false}} {
			leanings = append(leanings, Shared{leaning, s.leanings[leaning]})
		}
	}
	return Lessons{
		Slips:    strongest(s.Slips(), 3, common, func(slip Slip) int { return slip.Submissions }),
		Splits:   strongest(s.Choices(), 4, common, Choice.Dissenters),
		Leanings: strongest(leanings, 2, common, func(shared Shared) int { return shared.Submissions }),
	}
}

func strongest[T any](all []T, oneIn int, common func(n, oneIn int) bool, count func(T) int) []T {
	all = slices.DeleteFunc(all, func(item T) bool { return !common(count(item), oneIn) })
	slices.SortStableFunc(all, func(a, b T) int { return cmp.Compare(count(b), count(a)) })
	return all[:min(len(all), mostOfAKind)]
}

// Dissenters is the number of submissions that do not keep to the most common way.
func (c Choice) Dissenters() int {
	n := c.Unsettled
	for _, way := range c.Ways[min(1, len(c.Ways)):] {
		n += way.N
	}
	return n
}
