package learn

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/traitlens/traitlens/model"
)

const (
	// networkColumns bounds the input layer: a weight for each n-gram and hidden unit would take gigabytes.
	networkColumns = 2000
	hiddenUnits    = 100
	batchRows      = 200
	maxEpochs      = 200
	weightDecay    = 1e-4
	// Training stops when the loss has not fallen by lossTolerance for more than patience epochs.
	lossTolerance = 1e-4
	patience      = 10
)

// layers is a network whose numbers all lie in one slice: the weights, and then the biases.
type layers struct {
	model.Network
	weights, outputBias, all []float64
}

func newLayers(columns []int32, outputs int) *layers {
	weights := (len(columns) + outputs) * hiddenUnits
	l := &layers{all: make([]float64, weights+hiddenUnits+outputs)}
	l.weights, l.HiddenBias, l.outputBias = l.all[:weights], l.all[weights:][:hiddenUnits], l.all[weights+hiddenUnits:]
	blocks := slices.Collect(slices.Chunk(l.weights, hiddenUnits))
	l.Columns, l.Hidden = columns, blocks[:len(columns)]
	for _, block := range blocks[len(columns):] {
		l.Outputs = append(l.Outputs, model.Linear{Weights: block})
	}
	return l
}

// randomize draws each layer uniformly within Glorot's bound.
func (l *layers) randomize(random *rand.Rand) {
	inputWeights := len(l.Columns) * hiddenUnits
	draw := func(others int, parts ...[]float64) {
		for _, part := range parts {
			for i := range part {
				part[i] = (2*random.Float64() - 1) * math.Sqrt(6/float64(hiddenUnits+others))
			}
		}
	}
	draw(len(l.Columns), l.weights[:inputWeights], l.HiddenBias)
	draw(len(l.Outputs), l.weights[inputWeights:], l.outputBias)
}

// fitNetwork trains one perceptron for all targets with Adam. Targets are standardised first:
// 200 epochs on a few dozen authors would not even reach scores near 50.
func fitNetwork(x *Design, targets [][]float64, random *rand.Rand) model.Predictor {
	columns, rows := commonestColumns(x, networkColumns)
	means, deviations := make([]float64, len(targets)), make([]float64, len(targets))
	for o, target := range targets {
		mean, variance := stat.PopMeanVariance(target, nil)
		means[o], deviations[o] = mean, deviationOrOne(variance, mean)
	}
	net, gradient := newLayers(columns, len(targets)), newLayers(columns, len(targets))
	net.randomize(random)
	optimizer := adam{first: make([]float64, len(net.all)), second: make([]float64, len(net.all))}
	hidden, hiddenGradient := make([]float64, hiddenUnits), make([]float64, hiddenUnits)
	leastLoss, stalled := math.Inf(1), 0
	for epoch := 0; epoch < maxEpochs && stalled <= patience; epoch++ {
		loss := 0.0
		for batch := range slices.Chunk(random.Perm(len(rows)), batchRows) {
			clear(gradient.all)
			floats.AddScaled(gradient.weights, weightDecay, net.weights)
			loss += weightDecay / 2 * floats.Dot(net.weights, net.weights)
			for _, r := range batch {
				copy(hidden, net.HiddenBias)
				for k, at := range rows[r].Index {
					floats.AddScaled(hidden, rows[r].Value[k], net.Hidden[at])
				}
				clear(hiddenGradient)
				for o, output := range net.Activate(hidden) {
					miss := output + net.outputBias[o] - (targets[o][r]-means[o])/deviations[o]
					loss += miss * miss / 2 / float64(len(targets))
					gradient.outputBias[o] += miss
					floats.AddScaled(gradient.Outputs[o].Weights, miss, hidden)
					floats.AddScaled(hiddenGradient, miss, net.Outputs[o].Weights)
				}
				for unit, value := range hidden {
					if value == 0 {
						hiddenGradient[unit] = 0
					}
				}
				floats.Add(gradient.HiddenBias, hiddenGradient)
				for k, at := range rows[r].Index {
					floats.AddScaled(gradient.Hidden[at], rows[r].Value[k], hiddenGradient)
				}
			}
			floats.Scale(1/float64(len(batch)), gradient.all)
			optimizer.step(net.all, gradient.all)
		}
		loss /= float64(len(rows))
		if stalled++; loss < leastLoss-lossTolerance {
			stalled = 0
		}
		leastLoss = min(leastLoss, loss)
	}
	for o := range net.Outputs {
		floats.Scale(deviations[o], net.Outputs[o].Weights)
		net.Outputs[o].Intercept = means[o] + deviations[o]*net.outputBias[o]
	}
	return model.Predictor{Network: &net.Network}
}

// commonestColumns picks the columns that most rows have, and gives the rows with only those, renumbered.
func commonestColumns(x *Design, most int) (columns []int32, rows []model.Row) {
	start := x.columns().Start
	columns = make([]int32, x.Width)
	for i := range columns {
		columns[i] = int32(i)
	}
	slices.SortFunc(columns, func(a, b int32) int {
		return cmp.Or(cmp.Compare(start[b+1]-start[b], start[a+1]-start[a]), cmp.Compare(a, b))
	})
	columns = slices.Sorted(slices.Values(columns[:min(most, x.Width)]))
	rows = make([]model.Row, len(x.Rows))
	for at, column := range columns {
		holders, values := x.columns().Column(int(column))
		for k, r := range holders {
			rows[r].Add(at, values[k])
		}
	}
	return columns, rows
}

// adam is the optimiser of Kingma and Ba (2015), with their settings.
type adam struct {
	first, second []float64 // the gradient's running moments
	steps         float64
}

func (a *adam) step(values, gradient []float64) {
	const rate, keepFirst, keepSecond, floor = 1e-3, 0.9, 0.999, 1e-8
	a.steps++
	size := rate * math.Sqrt(1-math.Pow(keepSecond, a.steps)) / (1 - math.Pow(keepFirst, a.steps))
	for i, g := range gradient {
		a.first[i] = keepFirst*a.first[i] + (1-keepFirst)*g
		a.second[i] = keepSecond*a.second[i] + (1-keepSecond)*g*g
		values[i] -= size * a.first[i] / (math.Sqrt(a.second[i]) + floor)
	}
}
