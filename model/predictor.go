package model

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
)

// Predictor turns a row into one or more outputs. Exactly one of its fields is set.
type Predictor struct {
	Linear  []Linear `json:"linear,omitempty"`
	Forests []Forest `json:"forests,omitempty"`
	Kernel  *Kernel  `json:"kernel,omitempty"`
	Network *Network `json:"network,omitempty"`
}

// Predict gives a row's outputs.
func (p *Predictor) Predict(row Row) []float64 {
	switch {
	case p.Kernel != nil:
		return p.Kernel.predict(row)
	case p.Network != nil:
		return p.Network.predict(row)
	}
	outputs := make([]float64, 0, len(p.Linear)+len(p.Forests))
	for _, l := range p.Linear {
		outputs = append(outputs, l.Intercept+row.Dot(l.Weights))
	}
	for _, f := range p.Forests {
		outputs = append(outputs, f.predict(&row, nil))
	}
	return outputs
}

// Explain splits the mean of one output over rows into a baseline and each column's points.
// It is for Linear and Forests.
func (p *Predictor) Explain(output int, rows []Row) (baseline float64, points Row) {
	if p.Linear != nil && len(rows) == 1 { // every keystroke comes this way, so it builds no map
		l, row := &p.Linear[output], rows[0]
		points = Row{Index: row.Index, Value: make([]float64, len(row.Index))}
		for i, column := range row.Index {
			points.Value[i] = l.Weights[column] * row.Value[i]
		}
		return l.Intercept, points
	}
	sums := map[int32]float64{}
	for r := range rows {
		if p.Forests != nil {
			baseline = p.Forests[output].baseline()
			p.Forests[output].predict(&rows[r], sums)
			continue
		}
		baseline, points = p.Explain(output, rows[r:r+1])
		for i, column := range points.Index {
			sums[column] += points.Value[i]
		}
	}
	points = rowOf(sums)
	floats.Scale(1/float64(len(rows)), points.Value)
	return baseline, points
}

// Linear is a weighted sum.
type Linear struct {
	Intercept float64   `json:"intercept"`
	Weights   []float64 `json:"weights"`
}

func weighAll(sums []Linear, values []float64) []float64 {
	outputs := make([]float64, len(sums))
	for i, l := range sums {
		sum := 0.0 // not floats.Dot, which adds in another order on each architecture
		for k, value := range values {
			sum += float64(l.Weights[k] * value)
		}
		outputs[i] = l.Intercept + sum
	}
	return outputs
}

// Kernel weighs a row's similarity to each training row.
type Kernel struct {
	// With Gamma the kernel is radial: exp(-Gamma * squared distance). Without, it is linear.
	Gamma   float64  `json:"gamma,omitempty"`
	Outputs []Linear `json:"outputs"` // with a weight for each of Support
	Support []Row    `json:"support"`

	indexed sync.Once
	columns *Columns
	norms   []float64
}

func (k *Kernel) predict(row Row) []float64 {
	k.indexed.Do(func() {
		width := 0
		for _, support := range k.Support {
			k.norms = append(k.norms, support.SquaredNorm())
			if n := len(support.Index); n > 0 {
				width = max(width, int(support.Index[n-1])+1)
			}
		}
		k.columns = Transpose(k.Support, width)
	})
	dots := make([]float64, len(k.Support))
	k.columns.AddDots(dots, row)
	return k.FromDots(dots, row.SquaredNorm(), k.norms)
}

// FromDots predicts from a row's products with each of Support, its own squared norm, and theirs.
func (k *Kernel) FromDots(dots []float64, norm float64, supportNorms []float64) []float64 {
	return weighAll(k.Outputs, k.Similarities(dots, norm, supportNorms))
}

// Similarities turns dot products into the kernel's values.
func (k *Kernel) Similarities(dots []float64, norm float64, supportNorms []float64) []float64 {
	if k.Gamma == 0 {
		return dots
	}
	similarity := make([]float64, len(dots))
	for i, dot := range dots {
		similarity[i] = math.Exp(-k.Gamma * max(0, norm+supportNorms[i]-float64(2*dot)))
	}
	return similarity
}

// Network is a multilayer perceptron with one hidden layer of ReLU units.
type Network struct {
	Columns    []int32     `json:"columns"` // those that it reads, in rising order
	Hidden     [][]float64 `json:"hidden"`  // for each of Columns, its weight in each hidden unit
	HiddenBias []float64   `json:"hidden_bias"`
	Outputs    []Linear    `json:"outputs"` // with a weight for each hidden unit
}

func (n *Network) predict(row Row) []float64 {
	hidden := slices.Clone(n.HiddenBias)
	for i, column := range row.Index {
		if at, read := slices.BinarySearch(n.Columns, column); read {
			for unit, weight := range n.Hidden[at] {
				hidden[unit] += float64(row.Value[i] * weight)
			}
		}
	}
	return n.Activate(hidden)
}

// Activate applies ReLU to the hidden units' sums in place, and gives the outputs.
func (n *Network) Activate(hidden []float64) []float64 {
	for i, value := range hidden {
		hidden[i] = max(value, 0)
	}
	return weighAll(n.Outputs, hidden)
}

// Decide turns a predictor's outputs into a score for each target: its strongest class, or else its one output.
func Decide(targets []Target, outputs []float64) []float64 {
	if targets[0].Classes == nil {
		return outputs
	}
	scores := make([]float64, len(targets))
	for t, target := range targets {
		scores[t] = target.Classes[floats.MaxIdx(outputs[:len(target.Classes)])]
		outputs = outputs[len(target.Classes):]
	}
	return scores
}
