package learn

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/internal/numeric"
)

// SignedInput is an input whose weight may have only one sign: 1 or -1.
type SignedInput struct {
	ID   string
	Sign float64
}

// RatedSet is snippets that one group of people rated.
type RatedSet struct {
	Name    string
	Inputs  [][]float64 // by input, then by snippet
	Ratings []float64
	// Posnett's formula and Halstead's volume are not learnt from, but compared with.
	Posnett, Volume []float64
}

const (
	// signedPenalty is ridge's, for inputs of variance 1 and a mean squared error. It was fixed before any fit.
	signedPenalty = 0.1
	// leastEffect is the fewest points by which one standard deviation of any input moves a score. Rated snippets are
	// professional code, with too little wrong indentation to learn its cost from, and it must cost a student something.
	leastEffect  = 0.015
	signedSweeps = 1000
)

// FitSigned fits ridge regression in which each weight has its input's sign. Each set has an offset of its own,
// since groups of raters agree on order and not on level, and the sets weigh alike.
func FitSigned(inputs []SignedInput, sets []RatedSet) (baseline float64, terms []model.Term) {
	terms = make([]model.Term, len(inputs))
	columns, residuals := make([][]float64, len(inputs)), []float64(nil)
	for _, set := range sets {
		// Scaling the rows makes a dot product a mean over the sets of their covariances.
		scale := 1 / math.Sqrt(float64(len(sets)*len(set.Ratings)))
		centre := func(all, values []float64, overallMean *float64) []float64 {
			mean := stat.Mean(values, nil)
			*overallMean += mean / float64(len(sets))
			for _, value := range values {
				all = append(all, (value-mean)*scale)
			}
			return all
		}
		residuals = centre(residuals, set.Ratings, &baseline)
		for i := range inputs {
			columns[i] = centre(columns[i], set.Inputs[i], &terms[i].Mean)
		}
	}
	for range signedSweeps { // of coordinate descent
		for i, column := range columns {
			variance, old := floats.Dot(column, column), terms[i].Weight
			if variance < 1e-12 {
				continue
			}
			free := (floats.Dot(column, residuals)/variance + old) / (1 + signedPenalty)
			terms[i].Weight = inputs[i].Sign * max(inputs[i].Sign*free, leastEffect/math.Sqrt(variance))
			floats.AddScaled(residuals, old-terms[i].Weight, column)
		}
	}
	round := func(value float64) float64 { return numeric.Round(value, numeric.StoredDigits) }
	for i, term := range terms {
		terms[i] = model.Term{Input: inputs[i].ID, Mean: round(term.Mean), Weight: round(term.Weight)}
	}
	return round(baseline), terms
}
