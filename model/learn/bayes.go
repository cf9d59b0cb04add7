package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/traitlens/traitlens/model"
)

// The prior on the share of variance that the columns explain is uniform over 0, 0.05, … 0.55.
const (
	shareSteps = 12
	shareStep  = 0.05
)

// hypothesis is a ridge regression of one target, on the assumption that the columns explain a given share.
// The intercept has a flat prior and the noise Jeffreys's, so both integrate out.
type hypothesis struct {
	alpha        float64 // infinite for a share of 0
	coefficients []float64
	residuals    []float64
	noise        float64 // the estimate of the noise's variance
	weight       float64 // the posterior probability
}

// posterior gives each target's hypotheses.
func (s *linearSystem) posterior(targets [][]float64) [][shareSteps]hypothesis {
	n := float64(len(s.design.Rows))
	all := make([][shareSteps]hypothesis, len(targets))
	logLikelihoods := make([][shareSteps]float64, len(targets))
	for step := range shareSteps {
		share := float64(step) * shareStep
		alpha, logDeterminant := math.Inf(1), 0.0
		if share > 0 && s.squares > s.leastAlpha() {
			alpha = s.squares / n * (1 - share) / share
			factor := s.factorize(alpha)
			for i := range factor.N {
				logDeterminant += 2*math.Log(factor.Data[i*factor.Stride+i]) - math.Log(alpha)
			}
		}
		for o, target := range targets {
			centred, _ := centre(target)
			h := hypothesis{alpha: alpha, coefficients: make([]float64, len(s.means))}
			if !math.IsInf(alpha, 0) {
				h.coefficients = s.solve(alpha, centred)
			}
			fitted := times(blas.NoTrans, s.basis, h.coefficients)
			h.residuals = floats.SubTo(fitted, centred, fitted)
			h.noise = max(floats.Dot(centred, h.residuals)/(n-1), 1e-30)
			all[o][step], logLikelihoods[o][step] = h, -logDeterminant/2-(n-1)/2*math.Log(h.noise)
		}
	}
	for o := range all {
		total := floats.LogSumExp(logLikelihoods[o][:])
		for step := range shareSteps {
			all[o][step].weight = math.Exp(logLikelihoods[o][step] - total)
		}
	}
	return all
}

func fitBayesianRidge(x *Design, targets [][]float64, _ *rand.Rand) model.Predictor {
	s := x.system()
	outputs := make([]model.Linear, len(targets))
	for o, hypotheses := range s.posterior(targets) {
		outputs[o].Weights = make([]float64, len(s.means))
		_, outputs[o].Intercept = centre(targets[o])
		for _, h := range hypotheses {
			floats.AddScaled(outputs[o].Weights, h.weight, h.coefficients)
		}
	}
	return s.predictor(outputs)
}

// predictiveMargins gives half the width of Bayesian ridge's predictive interval for a new row.
//
// It uses one variance for all code: the mean leave-one-out variance of the training rows. A row's own variance
// would be least for a short file, whose inputs are shrunk to the middle, though there we know least.
func predictiveMargins(x *Design, targets [][]float64) []float64 {
	s := x.system()
	n := float64(len(x.Rows))
	posterior := s.posterior(targets)
	var unexplained [shareSteps][]float64
	for step, h := range posterior[0] {
		unexplained[step] = s.oneLessLeverage(h.alpha)
	}
	quantile := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile((1 + model.RangeLevel) / 2)
	margins := make([]float64, len(targets))
	for o, hypotheses := range posterior {
		variance := 0.0
		for i := range x.Rows {
			var meanError float64
			for step, h := range hypotheses {
				heldOutError := h.residuals[i] / unexplained[step][i]
				meanError += h.weight * heldOutError
				variance += h.weight * (h.noise/unexplained[step][i] + heldOutError*heldOutError)
			}
			variance -= meanError * meanError
		}
		margins[o] = quantile * math.Sqrt(max(variance, 0)/n)
	}
	return margins
}

// oneLessLeverage gives 1 - h for each row, where h is the diagonal of the hat matrix.
func (s *linearSystem) oneLessLeverage(alpha float64) []float64 {
	n := len(s.design.Rows)
	shares := slices.Repeat([]float64{1 - 1/float64(n)}, n)
	if math.IsInf(alpha, 0) {
		return shares
	}
	factor := s.factorize(alpha)
	for i := range shares {
		if s.dual {
			unit := make([]float64, n)
			unit[i] = 1
			blas64.Trsv(blas.Trans, factor, vector(unit))
			shares[i] -= 1 - alpha*floats.Dot(unit, unit)
		} else {
			row := slices.Clone(s.basis.RawRowView(i))
			blas64.Trsv(blas.Trans, factor, vector(row))
			shares[i] -= floats.Dot(row, row)
		}
	}
	return shares
}
