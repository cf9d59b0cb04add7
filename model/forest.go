package model

import "slices"

// Forest is the mean of its trees.
type Forest []Tree

// Tree is a regression tree. Its slices have an entry for each node, in preorder, so a left child follows its parent.
type Tree struct {
	Column    []int32   `json:"column"`    // Leaf at a leaf
	Threshold []float64 `json:"threshold"` // values up to it go left
	Right     []int32   `json:"right"`
	Mean      []float64 `json:"mean"`   // of the training targets that reached the node
	Weight    []float64 `json:"weight"` // how many did
}

// Leaf stands in Tree.Column for a node without children.
const Leaf = -1

func (f Forest) baseline() float64 {
	sum := 0.0
	for i := range f {
		sum += f[i].Mean[0]
	}
	return sum / float64(len(f))
}

// predict also adds each column's path contribution to points, unless that is nil.
func (f Forest) predict(row *Row, points map[int32]float64) float64 {
	score := f.baseline()
	for i := range f {
		score += f[i].descend(0, row, 1/float64(len(f)), points)
	}
	return score
}

// descend sums the changes of the mean on the way down from a node, times share.
func (t *Tree) descend(node int32, row *Row, share float64, points map[int32]float64) float64 {
	sum := 0.0
	for t.Column[node] != Leaf {
		column, left, right := t.Column[node], node+1, t.Right[node]
		if slices.Contains(row.Missing, column) {
			// Taking both branches, weighted as in training, keeps the mean: a missing feature contributes nothing.
			leftShare := share * t.Weight[left] / (t.Weight[left] + t.Weight[right])
			return sum + t.descend(left, row, leftShare, points) + t.descend(right, row, share-leftShare, points)
		}
		next := right
		if row.At(column) <= t.Threshold[node] {
			next = left
		}
		step := float64(share * (t.Mean[next] - t.Mean[node]))
		if points != nil {
			points[column] += step
		}
		sum += step
		node = next
	}
	return sum
}
