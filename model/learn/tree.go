package learn

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/traitlens/traitlens/model"
)

// entry is a cell of a design that is not 0.
type entry struct {
	column, row int32
	value       float64
}

// sortedEntries gives the cells by column and then by value. Columns that sort the rows alike offer the
// same splits, so only the first of them is kept. That drops most n-grams.
func sortedEntries(d *Design) []entry {
	var entries []entry
	var order []byte
	seen := map[string]bool{}
	for column := range d.Width {
		from := len(entries)
		rows, values := d.columns().Column(column)
		for k, row := range rows {
			if values[k] != 0 {
				entries = append(entries, entry{int32(column), row, values[k]})
			}
		}
		slices.SortStableFunc(entries[from:], func(a, b entry) int { return cmp.Compare(a.value, b.value) })
		order = order[:0]
		previous := 0.0
		for _, e := range entries[from:] {
			order = binary.AppendUvarint(order, uint64(e.row))
			order = append(order, byte(cmp.Compare(e.value, previous)), byte(cmp.Compare(e.value, 0)))
			previous = e.value
		}
		if seen[string(order)] {
			entries = entries[:from]
		} else {
			seen[string(order)] = true
		}
	}
	return entries
}

// weightedSum is a total weight and the weighted sum of targets, taken about a node's mean.
type weightedSum struct{ weight, sum float64 }

// grower grows regression trees that minimise the squared error (CART).
type grower struct {
	x        *Design
	target   []float64
	maxDepth int
	random   *rand.Rand

	tree             model.Tree
	ofRow            []weightedSum
	goesLeft         []bool
	entries, scratch []entry
}

func newGrower(x *Design, target []float64, maxDepth int, random *rand.Rand) *grower {
	n := len(x.Rows)
	return &grower{x: x, target: target, maxDepth: maxDepth, random: random, ofRow: make([]weightedSum, n), goesLeft: make([]bool, n)}
}

// grow fits a tree to rows that count as often as their weight says.
func (g *grower) grow(weights []float64) model.Tree {
	var rows []int32
	for row, weight := range weights {
		if g.ofRow[row].weight = weight; weight > 0 {
			rows = append(rows, int32(row))
		}
	}
	g.tree, g.entries = model.Tree{}, g.entries[:0]
	for _, e := range g.x.entries() {
		if weights[e.row] > 0 {
			g.entries = append(g.entries, e)
		}
	}
	g.addNode(rows, g.entries, 0)
	return g.tree
}

func (g *grower) addNode(rows []int32, entries []entry, depth int) {
	weight, sum, pure := 0.0, 0.0, true
	for _, row := range rows {
		weight += g.ofRow[row].weight
		sum += g.ofRow[row].weight * g.target[row]
		pure = pure && g.target[row] == g.target[rows[0]]
	}
	node := addLeaf(&g.tree, sum/weight, weight)
	if pure || depth == g.maxDepth {
		return
	}
	for _, row := range rows {
		g.ofRow[row].sum = g.ofRow[row].weight * (g.target[row] - sum/weight)
	}
	column, threshold := g.bestSplit(entries, weight)
	if column == model.Leaf {
		return
	}
	var left, right []int32
	for _, row := range rows {
		if g.goesLeft[row] = g.x.Rows[row].At(column) <= threshold; g.goesLeft[row] {
			left = append(left, row)
		} else {
			right = append(right, row)
		}
	}
	boundary := g.partition(entries)
	g.tree.Column[node], g.tree.Threshold[node] = column, threshold
	g.addNode(left, entries[:boundary], depth+1)
	g.tree.Right[node] = int32(len(g.tree.Column))
	g.addNode(right, entries[boundary:], depth+1)
}

func addLeaf(t *model.Tree, mean, weight float64) (node int) {
	t.Column, t.Threshold, t.Right = append(t.Column, model.Leaf), append(t.Threshold, 0), append(t.Right, 0)
	t.Mean, t.Weight = append(t.Mean, mean), append(t.Weight, weight)
	return len(t.Column) - 1
}

// partition moves the entries of rows that go left to the front, and keeps their order on both sides.
func (g *grower) partition(entries []entry) (boundary int) {
	right := g.scratch[:0]
	for _, e := range entries {
		if g.goesLeft[e.row] {
			entries[boundary] = e
			boundary++
		} else {
			right = append(right, e)
		}
	}
	copy(entries[boundary:], right)
	g.scratch = right
	return boundary
}

// bestSplit gives the split that lowers the squared error most, or Leaf. It picks at random among equals.
func (g *grower) bestSplit(entries []entry, weight float64) (column int32, threshold float64) {
	const equal = 1e-9
	column = model.Leaf
	best, ties := -1.0, 0
	// The sums are about the node's mean, so the other side's sum is the negative of this one's.
	consider := func(side weightedSum, c int32, low, high float64) {
		gain := side.sum * side.sum / (side.weight * (weight - side.weight))
		if gain > best*(1+equal) {
			best, ties = gain, 0
		}
		if ties++; ties == 1 || g.random.IntN(ties) == 0 {
			// Between neighbouring floats the midpoint can round up to the higher one.
			column, threshold = c, min((low+high)/2, math.Nextafter(high, low))
		}
	}
	promising := func(side weightedSum) bool {
		return side.sum*side.sum >= best*(1-equal)*side.weight*(weight-side.weight) && side.weight < weight
	}
	for len(entries) > 0 {
		c, negatives, end := entries[0].column, 0, 0
		for ; end < len(entries) && entries[end].column == c; end++ {
			if entries[end].value < 0 {
				negatives++
			}
		}
		// Zeros have no entries, so negative values are scanned upward and positive ones downward.
		var below, above weightedSum
		for i, e := range entries[:negatives] {
			below = weightedSum{below.weight + g.ofRow[e.row].weight, below.sum + g.ofRow[e.row].sum}
			if i+1 < negatives && promising(below) && e.value < entries[i+1].value {
				consider(below, c, e.value, entries[i+1].value)
			}
		}
		for i := end - 1; i >= negatives; i-- {
			e := entries[i]
			above = weightedSum{above.weight + g.ofRow[e.row].weight, above.sum + g.ofRow[e.row].sum}
			if i > negatives && promising(above) && entries[i-1].value < e.value {
				consider(above, c, entries[i-1].value, e.value)
			}
		}
		if below.weight+above.weight < weight {
			if negatives > 0 && promising(below) {
				consider(below, c, entries[negatives-1].value, 0)
			}
			if negatives < end && promising(above) {
				consider(above, c, 0, entries[negatives].value)
			}
		} else if negatives > 0 && promising(below) {
			consider(below, c, entries[negatives-1].value, entries[negatives].value)
		}
		entries = entries[end:]
	}
	return column, threshold
}
