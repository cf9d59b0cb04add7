package learn

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/traitlens/traitlens/model"
)

// Column names a feature or an n-gram.
type Column struct {
	Feature string `json:"feature"`
	NGram   bool   `json:"ngram,omitempty"`
}

// Importances gives each column's share of what the model relies on for each target: in trees the squared error
// that its splits remove, and in a linear model its weight times its deviation. Columns without any are left
// out, and so are all but the most important ones. It gives nil for a model that is not Explainable.
func (f *Fitted) Importances(most int) []map[Column]float64 {
	m, x := f.Model(), f.fold.design
	if m.Explainable() != nil {
		return nil
	}
	shares := make([]map[Column]float64, len(m.Targets))
	for t := range shares {
		var sizes []float64
		if m.Predictor.Forests != nil {
			sizes = impurityRemoved(m.Predictor.Forests[t], x.Width)
		} else {
			sizes = make([]float64, x.Width)
			for column, weight := range m.Predictor.Linear[t].Weights {
				_, squares := x.columnMoments(column)
				sizes[column] = math.Abs(weight) * math.Sqrt(squares)
			}
		}
		shares[t] = map[Column]float64{}
		total, columns := floats.Sum(sizes), make([]int, len(sizes))
		floats.Argsort(sizes, columns)
		for i := len(sizes) - 1; i >= max(0, len(sizes)-most) && sizes[i] > 0; i-- {
			name, nGram := m.Encoder.Name(columns[i])
			shares[t][Column{name, nGram}] += sizes[i] / total
		}
	}
	return shares
}

// impurityRemoved sums, over the trees, each column's share of the squared error that the tree's splits remove.
func impurityRemoved(trees model.Forest, width int) []float64 {
	sums := make([]float64, width)
	for _, tree := range trees {
		removed := make([]float64, len(tree.Column))
		for node, column := range tree.Column {
			if column != model.Leaf {
				left, right := node+1, tree.Right[node]
				difference := tree.Mean[left] - tree.Mean[right]
				removed[node] = difference * difference * tree.Weight[left] * tree.Weight[right] / tree.Weight[node]
			}
		}
		total := floats.Sum(removed)
		for node, amount := range removed {
			if amount > 0 {
				sums[tree.Column[node]] += amount / total
			}
		}
	}
	return sums
}
