package learn

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/traitlens/traitlens/model"
)

const (
	lassoTolerance = 1e-9 // of the largest step's effect on the fit, relative to the target's norm
	lassoRounds    = 50   // each sweeps all columns once,
	lassoSweeps    = 200  // and then those in use up to so many times
)

// fitLasso minimises |y - Xw|²/2n + alpha·|w|₁ by coordinate descent. Columns are centred
// implicitly, so they stay sparse.
func fitLasso(x *Design, targets [][]float64, _ *rand.Rand) model.Predictor {
	means, squares := make([]float64, x.Width), make([]float64, x.Width)
	var varying []int
	for column := range x.Width {
		if means[column], squares[column] = x.columnMoments(column); squares[column] > 1e-20 {
			varying = append(varying, column)
		}
	}
	columns, n := x.columns(), float64(len(x.Rows))
	outputs := make([]model.Linear, len(targets))
	for o, target := range targets {
		residuals, mean := centre(target)
		weights, residualSum := make([]float64, x.Width), 0.0
		tolerance := lassoTolerance * floats.Norm(residuals, 2)
		converged := func(sweep []int) bool {
			largest := 0.0
			for _, column := range sweep {
				rows, values := columns.Column(column)
				pull := weights[column]*squares[column] - means[column]*residualSum
				for k, row := range rows {
					pull += values[k] * residuals[row]
				}
				weight := math.Copysign(max(math.Abs(pull)-paperAlpha*n, 0), pull) / squares[column]
				if step := weight - weights[column]; step != 0 {
					for k, row := range rows {
						residuals[row] -= step * values[k]
					}
					weights[column] = weight
					residualSum -= step * means[column] * n
					largest = max(largest, math.Abs(step)*math.Sqrt(squares[column]))
				}
			}
			return largest <= tolerance
		}
		for round := 0; round < lassoRounds && !converged(varying); round++ {
			var inUse []int
			for _, column := range varying {
				if weights[column] != 0 {
					inUse = append(inUse, column)
				}
			}
			for range lassoSweeps {
				if converged(inUse) {
					break
				}
			}
		}
		outputs[o] = model.Linear{Intercept: mean - floats.Dot(weights, means), Weights: weights}
	}
	return model.Predictor{Linear: outputs}
}
