package page

import (
	"math"
	"slices"
	"strconv"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/model/cohort"
)

// scale lays values out across a chart.
type scale struct{ From, To float64 }

func (s scale) share(value float64) float64 { return (value - s.From) / (s.To - s.From) }

func (s scale) clamped(value float64) float64 { return min(max(s.share(value), 0), 1) }

// at is a value's place as an SVG length. What lies outside stands at the edge.
func (s scale) at(value float64) string { return percent(s.clamped(value)) }

// extent is a stretch of a chart, as SVG lengths.
type extent struct{ X, Width string }

func (s scale) between(a, b float64) extent {
	return extent{s.at(min(a, b)), percent(math.Abs(s.clamped(a) - s.clamped(b)))}
}

func percent(share float64) string {
	return strconv.FormatFloat(math.Round(1e4*share)/100, 'f', -1, 64) + "%"
}

// roundStep is the least of 1, 2 and 5 times a power of ten that reaches size.
func roundStep(size float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(size)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= size*(1-slack) {
			return factor * power
		}
	}
	return 10 * power
}

// slack keeps a rounding error from moving a round number to the next.
const slack = 1e-9

// stops are round values of a feature at even steps: the places of a slider, and the middles of a histogram's bars.
type stops []float64

const (
	mostSteps = 24
	// tail is the share of a population at each end that may lie off the axis, lest one odd file squash the rest.
	tail = 0.02
)

// newStops spans populations of a feature's inputs. It gives nil where they hold one value alone.
func newStops(f *measure.Feature, populations ...cohort.Quantiles) stops {
	for _, cut := range []float64{tail, 0} {
		low, high := math.Inf(1), math.Inf(-1)
		for _, q := range populations {
			low, high = min(low, q.At(cut)), max(high, q.At(1-cut))
		}
		step := roundStep(max((high-low)/mostSteps, finestStep(f, high, populations[0])))
		first, last := math.Floor(low/step+slack), math.Ceil(high/step-slack)
		if !(last > first && last-first <= 2*mostSteps) { // a damaged model's figures can overflow
			continue
		}
		s := make(stops, int(last-first)+1)
		for i := range s {
			s[i] = math.Round((first+float64(i))*step*1e3) / 1e3
		}
		return s
	}
	return nil
}

// finestStep is the least difference that a feature's wording shows, or 1 where it takes whole numbers.
func finestStep(f *measure.Feature, high float64, population cohort.Quantiles) float64 {
	switch {
	case f.Unit == measure.Share && high > 0.09:
		return 0.01
	case f.Unit.IsRatio() || f.Unit == measure.Count:
		return 0.001
	}
	whole := slices.DeleteFunc(slices.Clone(population), func(x float64) bool { return x != math.Trunc(x) })
	if 4*len(whole) > 3*len(population) { // a quantile can fall between two
		return 1
	}
	return 0.1
}

// scale leaves room for half a bar at each end.
func (s stops) scale() scale {
	half := (s[1] - s[0]) / 2
	return scale{s[0] - half, s[len(s)-1] + half}
}

// place is a value's share of the way across. One that lies off the axis stands just past its end.
func (s stops) place(value float64) float64 {
	const overhang = 0.03
	return math.Round(1e4*min(max(s.scale().share(value), -overhang), 1+overhang)) / 1e4
}

// shares gives the share of a population that is nearest to each stop.
func (s stops) shares(population cohort.Quantiles) []float64 {
	shares := make([]float64, len(s))
	counted := 0.0
	for i := range s {
		below := 1.0
		if i+1 < len(s) {
			below, _ = population.Shares((s[i] + s[i+1]) / 2)
		}
		shares[i], counted = below-counted, below
	}
	return shares
}

// exactShares is shares for values that are all known.
func (s stops) exactShares(values []float64) []float64 {
	shares := make([]float64, len(s))
	for _, value := range values {
		shares[min(int(s.scale().clamped(value)*float64(len(s))), len(s)-1)] += 1 / float64(len(values))
	}
	return shares
}

// Bars are drawn in a box that is barPitch wide for each and barHeight high, from a floor at y = 0.
const (
	barPitch  = 10
	barHeight = 100
	up, down  = -1, 1
)

// bars is the SVG path of a histogram.
func bars(shares []float64, tallest float64, direction int) string {
	path := make([]byte, 0, 20*len(shares))
	for i, share := range shares {
		if share < slack {
			continue
		}
		height := max(int(barHeight*share/tallest), 4) // a rare value still shows
		path = strconv.AppendInt(append(path, 'M'), int64(barPitch*i+1), 10)
		path = strconv.AppendInt(append(path, " 0v"...), int64(direction*height), 10)
		path = append(path, "h8V0z"...)
	}
	return string(path)
}
