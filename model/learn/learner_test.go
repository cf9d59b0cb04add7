package learn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/internal/modeltest"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

// problem is a regression on sparse columns of both signs, of which three matter.
type problem struct {
	X, Test           [][]float64
	Y, Classes, Truth []float64
}

func newProblem(rows, width int) (p problem) {
	random := seeded(uint64(rows))
	draw := func(n int) (x [][]float64, y []float64) {
		for range n {
			row := make([]float64, width)
			for c := range row {
				if c < 3 {
					row[c] = math.Round(64*random.NormFloat64()) / 32 // exact in scikit-learn's 32-bit trees
				} else if random.IntN(3) == 0 {
					row[c] = math.Round(32*random.NormFloat64()+16) / 32
				}
			}
			x, y = append(x, row), append(y, 50+3*row[0]-2*row[1]+math.Abs(row[2])+3*random.NormFloat64())
		}
		return x, y
	}
	p.X, p.Y = draw(rows)
	p.Test, p.Truth = draw(200)
	for _, y := range p.Y {
		p.Classes = append(p.Classes, max(0, math.Copysign(1, y-53)))
	}
	return p
}

func sparse(dense []float64) (row model.Row) {
	for c, value := range dense {
		if value != 0 {
			row.Add(c, value)
		}
	}
	return row
}

func designOf(x [][]float64) *Design {
	rows, authors := make([]model.Row, len(x)), make([]int, len(x))
	for i := range x {
		rows[i], authors[i] = sparse(x[i]), i
	}
	return NewDesign(rows, len(x[0]), authors)
}

func (p problem) target(l *Learner) []float64 {
	if l.OnlyClasses {
		return p.Classes
	}
	return p.Y
}

func predictAll(p model.Predictor, output int, x [][]float64) (predictions []float64) {
	for _, row := range x {
		predictions = append(predictions, p.Predict(sparse(row))[output])
	}
	return predictions
}

func rmse(a, b []float64) float64 { return floats.Distance(a, b, 2) / math.Sqrt(float64(len(a))) }

func TestLearnersAgreeWithScikitLearn(t *testing.T) {
	repeated := newProblem(30, 45)
	repeated.X[1], repeated.X[2] = repeated.X[0], repeated.X[0] // with different targets, as copied programs have
	problems := []problem{newProblem(80, 8), newProblem(40, 60), repeated}
	var answers []struct {
		Exact                       map[string][]float64
		Errors                      map[string]float64
		Margin                      float64
		Shallow, ShallowImportances []float64
		FittedByDepth               [][]float64
	}
	modeltest.Python(t, "testdata/learners.py", problems, &answers)
	// The learners that iterate stop at a tolerance, and least squares has a trace of a penalty.
	tolerances := map[string]float64{"linear": 1e-4, "ridge": 1e-9, "lasso": 1e-6, "svr": 1e-5, "logistic": 1e-4, "bayesian-ridge": 1e-9}
	for i, p := range problems {
		want, x := answers[i], designOf(p.X)
		for _, l := range Learners {
			what := fmt.Sprintf("%s on problem %d", l.Name, i)
			fit := func(seed uint64) []float64 {
				return predictAll(l.Fit(x, [][]float64{p.target(&l)}, seeded(seed)), 0, p.Test)
			}
			exact, deterministic := want.Exact[l.Name]
			if deterministic {
				modeltest.Near(t, what, tolerances[l.Name], fit(0), exact)
			}
			// scikit-learn's BayesianRidge has another prior, which only many rows outweigh.
			if theirs := want.Errors[l.Name]; !deterministic || theirs > 0 && i == 0 {
				ours := 0.0
				for seed := range uint64(20) {
					ours += rmse(fit(seed), p.Truth) / 20
				}
				modeltest.Near(t, "the error of "+what, 0.08*theirs, []float64{ours}, []float64{theirs})
			}
		}
		modeltest.Near(t, "the predictive margin", 1e-9, predictiveMargins(x, [][]float64{p.Y}), []float64{want.Margin})

		// Which of two equal splits a tree takes is chance, but deep ones still fit the training rows alike.
		grow := func(depth int) model.Predictor {
			tree := newGrower(x, p.Y, depth, seeded(0)).grow(slices.Repeat([]float64{1}, len(p.Y)))
			return model.Predictor{Forests: []model.Forest{{tree}}}
		}
		for k, depth := range []int{3, 4, anyDepth} {
			modeltest.Near(t, fmt.Sprint("a tree of depth ", depth), 1e-9, predictAll(grow(depth), 0, p.X), want.FittedByDepth[k])
		}
		if i == 0 {
			modeltest.Near(t, "a shallow tree", 1e-9, predictAll(grow(2), 0, p.Test), want.Shallow)
			modeltest.Near(t, "its importances", 1e-9, impurityRemoved(grow(2).Forests[0], x.Width), want.ShallowImportances)
		}
	}
}

func TestLearnersConform(t *testing.T) {
	// With the idle columns turned down, even learners that select nothing can see the signal in the wide problem.
	problems := []problem{newProblem(70, 6), newProblem(50, 90)}
	for _, row := range slices.Concat(problems[1].X, problems[1].Test) {
		floats.Scale(0.25, row[3:])
	}
	for _, l := range append(slices.Clone(Learners), Learner{Name: "grid-search", Fit: searchForest}) {
		for _, p := range problems {
			t.Run(fmt.Sprintf("%s/%d columns", l.Name, len(p.X[0])), func(t *testing.T) { conform(t, &l, p) })
		}
	}
}

func conform(t *testing.T, l *Learner, p problem) {
	target, opposite := p.target(l), slices.Clone(p.target(l))
	floats.Scale(-1, opposite)
	floats.AddConst(1, opposite)
	targets, x := [][]float64{slices.Clone(target), opposite}, designOf(p.X)
	fitted := l.Fit(x, targets, seeded(1))
	got := predictAll(fitted, 0, p.Test)

	if r := stat.Correlation(got, p.Truth, nil); r < 0.45 {
		t.Errorf("it correlates at %.2f with a strong signal", r)
	}
	if r := stat.Correlation(predictAll(fitted, 1, p.Test), p.Truth, nil); r > -0.45 {
		t.Errorf("its second output correlates at %.2f with the opposite of its target", r)
	}
	if !slices.Equal(targets[0], target) {
		t.Error("it changed its target")
	}
	modeltest.Near(t, "a second fit with the same seed", 0, predictAll(l.Fit(x, targets, seeded(1)), 0, p.Test), got)
	modeltest.Near(t, "weights on columns", 1e-6, predictAll(x.withoutKernel(fitted), 0, p.Test), got)

	subset, kept, held := x.split(func(author int) bool { return author%4 == 0 })
	some := [][]float64{pickFrom(target, kept)}
	onSubset, onCopy := l.Fit(subset, some, seeded(2)), l.Fit(designOf(pickFrom(p.X, kept)), some, seeded(2))
	for _, i := range held {
		modeltest.Near(t, "a held-out row", 1e-6, x.predict(&onSubset, x.ownQuery(i)), onCopy.Predict(x.Rows[i]))
		modeltest.Near(t, "it as a new row", 1e-6, x.predict(&onSubset, x.query(x.Rows[i])), onCopy.Predict(x.Rows[i]))
	}

	for name, rows := range map[string][][]float64{
		"no columns":    {{}, {}, {}, {}},
		"only zeros":    slices.Repeat([][]float64{make([]float64, len(p.X[0]))}, 4),
		"the same rows": slices.Repeat(p.X[:1], 4),
	} {
		guess := predictAll(l.Fit(designOf(rows), [][]float64{{0, 1, 1, 0}}, seeded(3)), 0, rows)[0]
		modeltest.Near(t, name, 0.6, []float64{guess}, []float64{0.5})
	}
	if !l.OnlyClasses {
		flat := slices.Repeat([]float64{42}, len(p.X))
		modeltest.Near(t, "a constant target", 0.5, predictAll(l.Fit(x, [][]float64{flat}, seeded(4)), 0, p.X), flat)
	}
}

func TestGridSearchStaysOnThePapersGrid(t *testing.T) {
	p := newProblem(40, 10)
	var depthOf func(tree *model.Tree, node int32) int
	depthOf = func(tree *model.Tree, node int32) int {
		if tree.Column[node] == model.Leaf {
			return 0
		}
		return 1 + max(depthOf(tree, node+1), depthOf(tree, tree.Right[node]))
	}
	chosen := map[[2]int]bool{}
	for _, trees := range searchForest(designOf(p.X), slices.Repeat([][]float64{p.Y}, 8), seeded(1)).Forests {
		depth := 0
		for i := range trees {
			depth = max(depth, depthOf(&trees[i], 0))
		}
		if len(trees) < 64 || len(trees) > 128 || depth < 2 || depth > 6 || trees[0].Weight[0] != 34 {
			t.Errorf("%d trees of depth %d on %g of 40 rows", len(trees), depth, trees[0].Weight[0])
		}
		chosen[[2]int{len(trees), depth}] = true
	}
	if len(chosen) < 2 {
		t.Error("every search chose the same point")
	}
}
