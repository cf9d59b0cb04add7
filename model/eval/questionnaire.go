package eval

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/traitlens/traitlens/model"
)

// Power is the chance of finding a correlation that DetectableCorrelation asks for.
const Power = 0.8

// Questionnaire says how far labels that were scored from answers can be trusted.
type Questionnaire struct {
	Name        string                 `json:"name"`
	Respondents int                    `json:"respondents"`
	Scales      model.PerTarget[Scale] `json:"scales"`
	// Authors are the respondents who have every score, and code.
	Authors               int     `json:"authors"`
	DetectableCorrelation float64 `json:"detectable_correlation"`
}

// Scale is the internal consistency of one trait's items.
type Scale struct {
	Alpha    *float64 `json:"alpha"`    // Cronbach's; nil where the sums do not vary
	Complete int      `json:"complete"` // the respondents who answered every item, and whom Alpha is computed on
}

// NewScale takes a row of keyed answers for each respondent, with NaN for a missing one.
func NewScale(answers [][]float64) Scale {
	var sums []float64
	var items [][]float64
	for _, row := range answers {
		if floats.HasNaN(row) {
			continue
		}
		if items == nil {
			items = make([][]float64, len(row))
		}
		sums = append(sums, floats.Sum(row))
		for i, answer := range row {
			items[i] = append(items[i], answer)
		}
	}
	scale := Scale{Complete: len(sums)}
	if len(sums) < 2 || floats.Min(sums) == floats.Max(sums) {
		return scale
	}
	k, withinItems := float64(len(items)), 0.0
	for _, item := range items {
		withinItems += stat.Variance(item, nil)
	}
	scale.Alpha = new(k / (k - 1) * (1 - withinItems/stat.Variance(sums, nil)))
	return scale
}

// DetectableCorrelation is the smallest true correlation that one two-sided test on so many people finds
// with the chance Power, by Fisher's z.
func DetectableCorrelation(people int) float64 {
	z := distuv.UnitNormal.Quantile(1-Significance/2) + distuv.UnitNormal.Quantile(Power)
	return math.Tanh(z / math.Sqrt(float64(max(people-3, 0))))
}
