package profile

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/style/names"
	"github.com/traitlens/traitlens/server/internal/profile/reliability"
)

const (
	mostHeadlines = 3
	// The fewest methods, comments or types that a mean may rest on, and the fewest places for a share.
	fewestForMean, fewestForShare = 4, 8
	// It must take so many changed places to bring a headline's ratio to the cohort's median: one or two are no habit.
	fewestPlacesApart = 3
	// A headline must differ from the median by a tenth of it and, if it is a ratio, by 2 percentage points.
	// Where nearly everyone has 100%, 98% is rare and still not worth a word.
	visiblePart, visibleRatio = 0.1, 0.02
)

// Bar is a reason why a feature is never a headline.
type Bar string

// Each reason completes "It is never a headline, as it ...".
const (
	MotherTongue Bar = "measures a mother tongue"
	FollowsTask  Bar = "follows the task or the amount of code"
	Extreme      Bar = "rests on the few most extreme places"
	Unmeasured   Bar = "has no figure from two data sets"
	Unsteady     Bar = "is not steady enough"
)

// HeadlineBar says why a feature is never a headline. It is empty for one that can be.
func HeadlineBar(f *measure.Feature) Bar {
	_, measured := reliability.Mean(f.ID)
	switch {
	case f == names.English:
		return MotherTongue
	case !measured:
		return Unmeasured
	case !reliability.Steady(f.ID):
		return Unsteady
	case f.Statistic.Kind == measure.P80, f.Statistic.Kind == measure.Maximum:
		return Extreme
	case f.Unit == measure.Count, f.Grows(), f.FollowsTask:
		return FollowsTask
	}
	return ""
}

var fitForHeadlines = sync.OnceValue(func() []*measure.Feature {
	return slices.DeleteFunc(slices.Clone(style.Features), func(f *measure.Feature) bool { return HeadlineBar(f) != "" })
})

// Headlines gives the few readings that a profile opens with.
func (p *Profile) Headlines() []Reading { return p.Distinctive(mostHeadlines) }

// Distinctive gives up to n readings that are fit to be headlines, the rarest first, and one to a topic.
func (p *Profile) Distinctive(n int) (headlines []Reading) {
	if !p.EnoughCode() {
		return nil
	}
	for _, r := range p.byRarity(fitForHeadlines(), p.standsOut) {
		sameTopic := func(h Reading) bool { return h.Feature.Heading == r.Feature.Heading }
		if len(headlines) < n && !slices.ContainsFunc(headlines, sameTopic) {
			headlines = append(headlines, r)
		}
	}
	return headlines
}

func (p *Profile) standsOut(r Reading) bool {
	// Not Beyond, which in a small class cannot tell the first student from the second.
	below, above := r.Cohort.Shares(r.Input)
	return max(below, above) >= rareAmong(p.Cohort.Authors) && r.isFarFromMedian()
}

// rareAmong is the share of a cohort that must lie to one side of a headline. It lets in at most a sixth of the
// cohort's own authors at each end, so that no feature is a headline for more than a third of a class.
func rareAmong(authors int) float64 {
	return max(0.85, (float64(authors-authors/6)-0.5)/float64(authors-1))
}

// Rarest gives up to n readings for a short table, ranked by rarity. Unlike headlines they need not be rare or steady.
func (p *Profile) Rarest(n int) []Reading {
	readings := p.byRarity(style.Features, func(r Reading) bool { return r.Feature.Unit != measure.Count && !r.Feature.Secondary })
	return readings[:min(n, len(readings))]
}

// byRarity gives the wanted ones of the ranked readings that rest on enough places, the rarest first.
func (p *Profile) byRarity(features []*measure.Feature, wanted func(Reading) bool) (readings []Reading) {
	for _, f := range features {
		if r := p.Reading(f); r.Ranked() && r.hasEnoughPlaces() && wanted(r) {
			readings = append(readings, r)
		}
	}
	slices.SortStableFunc(readings, func(a, b Reading) int {
		shareA, _ := a.Beyond()
		shareB, _ := b.Beyond()
		if shareA != shareB {
			return cmp.Compare(shareB, shareA)
		}
		return cmp.Compare(b.distance(), a.distance()) // several can lie beyond the whole cohort
	})
	return readings
}

// distance is how far the reading lies from the cohort's median, in units of the cohort's range.
func (r Reading) distance() float64 {
	return math.Abs(r.Input-r.Cohort.At(0.5)) / (r.Cohort.At(1) - r.Cohort.At(0))
}

func (r Reading) hasEnoughPlaces() bool {
	switch {
	case r.Feature.Unit == measure.Share:
		return r.Value.Total >= fewestForShare
	case r.Feature.Unit == measure.PerLine:
		return r.Value.Count != 1
	case r.Feature.Statistic.Kind == measure.Mean:
		return r.Value.Total >= fewestForMean
	}
	return true
}

func (r Reading) isFarFromMedian() bool {
	median := r.Cohort.At(0.5)
	gap := math.Abs(r.Input - median)
	if r.Feature.Unit.IsRatio() && (gap < visibleRatio || gap*float64(r.Value.Total) < fewestPlacesApart) {
		return false
	}
	return gap >= visiblePart*median
}
