// Package learn fits encoders and learners to labelled samples, as a recipe says.
package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/traitlens/traitlens/model"
)

// Learner fits a predictor with an output for each target. A target has a value for each row of the design.
type Learner struct {
	Name string
	Fit  func(x *Design, targets [][]float64, random *rand.Rand) model.Predictor
	// OnlyClasses is set where targets must be 0 or 1.
	OnlyClasses bool
}

// The learners that recipes treat specially.
const (
	forest        = "forest"
	bayesianRidge = "bayesian-ridge"
)

// paperAlpha is the penalty of ridge and lasso in Giménez and Paredes.
const paperAlpha = 0.5

// Learners lists them all. Their other settings are scikit-learn's defaults.
var Learners = []Learner{
	{Name: "linear", Fit: fitLeastSquares},
	{Name: "ridge", Fit: fitRidge},
	{Name: "lasso", Fit: fitLasso},
	{Name: "svr", Fit: fitSVR},
	{Name: "tree", Fit: fitTree},
	{Name: forest, Fit: fitForest},
	{Name: "mlp", Fit: fitNetwork},
	{Name: "logistic", Fit: fitLogistic, OnlyClasses: true},
	{Name: bayesianRidge, Fit: fitBayesianRidge},
}

// LearnerByName finds a learner, or gives nil.
func LearnerByName(name string) *Learner {
	if i := slices.IndexFunc(Learners, func(l Learner) bool { return l.Name == name }); i >= 0 {
		return &Learners[i]
	}
	return nil
}

// deviationOrOne is the standard deviation, or 1 where there is none to divide by.
func deviationOrOne(variance, mean float64) float64 {
	if deviation := math.Sqrt(variance); deviation > 1e-12*max(1, math.Abs(mean)) {
		return deviation
	}
	return 1
}

func pickFrom[T any](all []T, picks []int) []T {
	picked := make([]T, len(picks))
	for i, at := range picks {
		picked[i] = all[at]
	}
	return picked
}
