package cohort

import (
	"math"
	"sort"
)

// Quantiles are evenly spaced quantiles, from the least value to the greatest. Any sorted values will do.
type Quantiles []float64

// rounding is the largest relative error of a stored quantile.
const rounding = 5e-6

// At is the value below which a share, from 0 to 1, of the cohort lies. It interpolates as NumPy does.
func (q Quantiles) At(share float64) float64 {
	if len(q) == 1 {
		return q[0]
	}
	position := float64(min(max(share, 0), 1) * float64(len(q)-1))
	i := min(int(position), len(q)-2)
	return q[i] + float64((q[i+1]-q[i])*(position-float64(i)))
}

// EndsAt reports whether a value is the least or the greatest, but for their rounding.
func (q Quantiles) EndsAt(value float64) bool {
	return min(math.Abs(value-q[0]), math.Abs(value-q[len(q)-1])) <= math.Abs(value)*rounding
}

// Percentile is the percentage of the cohort below a value, with half of those that equal it.
func (q Quantiles) Percentile(value float64) float64 {
	below, above := q.Shares(value)
	return float64(50 * (below + 1 - above))
}

// Shares gives the shares of the cohort, from 0 to 1, strictly below and strictly above a value.
// "More than 80% of files" needs these: where most files have 0, they are all at the 45th percentile.
func (q Quantiles) Shares(value float64) (below, above float64) {
	// Stored quantiles are rounded, and a third must still tie with a third.
	slack := float64(math.Abs(value) * rounding)
	first := sort.SearchFloat64s(q, value-slack)
	end := first + sort.Search(len(q)-first, func(i int) bool { return q[first+i] > value+slack })
	steps := float64(len(q) - 1)
	switch {
	case first < end:
		return float64(first) / steps, 1 - float64(end-1)/steps
	case first == 0:
		return 0, 1
	case first == len(q):
		return 1, 0
	}
	below = (float64(first-1) + (value-q[first-1])/(q[first]-q[first-1])) / steps
	return below, 1 - below
}
