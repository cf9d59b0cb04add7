package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/traitlens/traitlens/model"
)

const (
	svrCost      = 1.0
	svrEpsilon   = 0.1
	svrTolerance = 1e-6
)

// fitSVR is epsilon support vector regression with a radial kernel, whose width is scikit-learn's "scale".
func fitSVR(x *Design, targets [][]float64, _ *rand.Rand) model.Predictor {
	n, width := float64(len(x.Rows)), float64(max(x.Width, 1))
	sum := 0.0
	for _, row := range x.Rows {
		sum += floats.Sum(row.Value)
	}
	mean := sum / (n * width)
	deviation := deviationOrOne(floats.Sum(x.norms())/(n*width)-mean*mean, mean)
	radial := model.Kernel{Gamma: 1 / (width * deviation * deviation)}
	similarity := make([][]float64, len(x.Rows))
	for i := range similarity {
		similarity[i] = radial.Similarities(x.gramRow(i), x.norms()[i], x.norms())
	}
	outputs := make([]model.Linear, len(targets))
	for o, target := range targets {
		outputs[o] = solveSVR(similarity, target)
	}
	return x.kernel(radial.Gamma, outputs)
}

// solveSVR minimises w'Kw/2 - y'w + epsilon·|w|₁ for weights within ±cost that sum to 0. Each step moves
// weight between two rows, chosen by the second-order rule of Fan, Chen and Lin (2005).
func solveSVR(similarity [][]float64, target []float64) model.Linear {
	weights, residuals := make([]float64, len(target)), slices.Clone(target)
	// gain is how fast the objective falls when a weight moves in a direction (±1),
	// and room how far it can before it meets 0 or its bound.
	move := func(i int, direction float64) (gain, room float64) {
		along := direction * weights[i]
		if along < 0 {
			return direction*residuals[i] + svrEpsilon, -along
		}
		return direction*residuals[i] - svrEpsilon, svrCost - along
	}
	for steps := 0; ; steps++ {
		up, upGain, upRoom := 0, math.Inf(-1), 0.0
		for i := range weights {
			if gain, room := move(i, 1); room > 0 && gain > upGain {
				up, upGain, upRoom = i, gain, room
			}
		}
		down, bestFall, step, downGain := 0, 0.0, 0.0, math.Inf(-1)
		for i := range weights {
			gain, room := move(i, -1)
			if room <= 0 {
				continue
			}
			downGain = max(downGain, gain)
			slope, curvature := upGain+gain, max(2-2*similarity[up][i], 1e-12)
			if slope > 0 && slope*slope > bestFall*curvature {
				down, bestFall, step = i, slope*slope/curvature, min(slope/curvature, room, upRoom)
			}
		}
		if upGain+downGain < svrTolerance || steps > 1000*len(target) {
			return model.Linear{Intercept: (upGain - downGain) / 2, Weights: weights}
		}
		weights[up] += step
		weights[down] -= step
		floats.AddScaled(residuals, -step, similarity[up])
		floats.AddScaled(residuals, step, similarity[down])
	}
}
