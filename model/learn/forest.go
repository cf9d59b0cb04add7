package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/traitlens/traitlens/model"
)

const (
	anyDepth    = math.MaxInt
	forestTrees = 100
)

// The grid of Biel, Kuta and Kitowski, and the share of authors that they held out to choose from it.
const (
	fewestTrees, mostTrees, treesStep = 64, 128, 16
	leastDepth, greatestDepth         = 2, 6
	selectionShare                    = 0.15
)

func fitTree(x *Design, targets [][]float64, random *rand.Rand) (p model.Predictor) {
	for _, target := range targets {
		tree := newGrower(x, target, anyDepth, random).grow(slices.Repeat([]float64{1}, len(target)))
		p.Forests = append(p.Forests, model.Forest{tree})
	}
	return p
}

func fitForest(x *Design, targets [][]float64, random *rand.Rand) (p model.Predictor) {
	for _, target := range targets {
		p.Forests = append(p.Forests, growForest(newGrower(x, target, anyDepth, random), forestTrees))
	}
	return p
}

// growForest grows each tree on a bootstrap sample of the rows. Every split sees all columns.
func growForest(g *grower, trees int) model.Forest {
	grown := make(model.Forest, trees)
	weights := make([]float64, len(g.target))
	for i := range grown {
		clear(weights)
		for range weights {
			weights[g.random.IntN(len(weights))]++
		}
		grown[i] = g.grow(weights)
	}
	return grown
}

// searchForest trains on 85% of the authors, and keeps the size and depth that do best on the rest.
// The first trees of a forest, cut to a depth, are a forest of that size and depth, so one serves the whole grid.
func searchForest(x *Design, targets [][]float64, random *rand.Rand) (p model.Predictor) {
	authors := x.distinctAuthors()
	random.Shuffle(len(authors), func(i, j int) { authors[i], authors[j] = authors[j], authors[i] })
	validation := authors[:int(math.Ceil(selectionShare*float64(len(authors))))]
	subset, kept, held := x.split(func(author int) bool { return slices.Contains(validation, author) })
	for _, target := range targets {
		grown := growForest(newGrower(subset, pickFrom(target, kept), greatestDepth, random), mostTrees)
		var best model.Forest
		leastError := math.Inf(1)
		for depth := leastDepth; depth <= greatestDepth; depth++ {
			cut := make(model.Forest, len(grown))
			for i := range grown {
				copyToDepth(&cut[i], &grown[i], 0, depth)
			}
			for trees := fewestTrees; trees <= mostTrees; trees += treesStep {
				candidate, squares := model.Predictor{Forests: []model.Forest{cut[:trees]}}, 0.0
				for _, row := range held {
					residual := candidate.Predict(x.Rows[row])[0] - target[row]
					squares += residual * residual
				}
				if squares < leastError {
					best, leastError = cut[:trees], squares
				}
			}
		}
		p.Forests = append(p.Forests, best)
	}
	return p
}

func copyToDepth(to, from *model.Tree, node int32, depth int) {
	copied := addLeaf(to, from.Mean[node], from.Weight[node])
	if depth == 0 || from.Column[node] == model.Leaf {
		return
	}
	to.Column[copied], to.Threshold[copied] = from.Column[node], from.Threshold[node]
	copyToDepth(to, from, node+1, depth-1)
	to.Right[copied] = int32(len(to.Column))
	copyToDepth(to, from, from.Right[node], depth-1)
}
