package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"github.com/traitlens/traitlens/model"
)

const (
	logisticTolerance  = 1e-5 // of the gradient
	logisticIterations = 200
)

// fitLogistic minimises |w|²/2 plus the log loss on targets of 0 and 1. Its outputs are log odds.
func fitLogistic(x *Design, targets [][]float64, _ *rand.Rand) model.Predictor {
	s := x.system()
	multiply := func(transpose blas.Transpose, values []float64) []float64 { return times(transpose, s.basis, values) }
	if s.dual {
		// The columns of the Cholesky factor have the same dot products as the rows, in far fewer dimensions.
		factor := s.factorize(s.leastAlpha())
		multiply = func(transpose blas.Transpose, values []float64) []float64 {
			product, opposite := slices.Clone(values), blas.Trans
			if transpose == blas.Trans {
				opposite = blas.NoTrans
			}
			blas64.Trmv(opposite, factor, vector(product))
			return product
		}
	}
	outputs := make([]model.Linear, len(targets))
	for o, target := range targets {
		outputs[o] = solveLogistic(multiply, len(s.means), target)
		if s.dual {
			blas64.Trsv(blas.NoTrans, s.factor, vector(outputs[o].Weights))
		}
	}
	return s.predictor(outputs)
}

func solveLogistic(multiply func(blas.Transpose, []float64) []float64, width int, target []float64) model.Linear {
	// The last variable is the intercept, shifted and scaled to be about as steep as the weights.
	n := float64(len(target))
	rate := (floats.Sum(target) + 0.5) / (n + 1)
	scale := 1 / math.Sqrt(n*rate*(1-rate))
	intercept := func(point []float64) float64 { return math.Log(rate/(1-rate)) + scale*point[width] }

	// The optimiser asks for the loss and the gradient at each point in turn, and both need these.
	var lastPoint, misfit []float64
	var loss float64
	evaluate := func(point []float64) float64 {
		if !slices.Equal(point, lastPoint) {
			weights := point[:width]
			lastPoint, misfit, loss = slices.Clone(point), multiply(blas.NoTrans, weights), floats.Dot(weights, weights)/2
			floats.AddConst(intercept(point), misfit)
			for i, odds := range misfit {
				loss += max(odds, 0) + math.Log1p(math.Exp(-math.Abs(odds))) - target[i]*odds
				misfit[i] = 1/(1+math.Exp(-odds)) - target[i]
			}
		}
		return loss
	}
	problem := optimize.Problem{Func: evaluate, Grad: func(gradient, point []float64) {
		evaluate(point)
		floats.AddTo(gradient[:width], point[:width], multiply(blas.Trans, misfit))
		gradient[width] = scale * floats.Sum(misfit)
	}}
	settings := optimize.Settings{GradientThreshold: logisticTolerance, MajorIterations: logisticIterations}
	best := make([]float64, width+1)
	// A line search that stalls on rounding is reported as an error, beside the best point so far.
	if result, _ := optimize.Minimize(problem, best, &settings, &optimize.LBFGS{}); result != nil {
		best = result.X
	}
	return model.Linear{Intercept: intercept(best), Weights: best[:width]}
}
