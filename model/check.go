package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/traitlens/traitlens/model/internal/numeric"
)

// checker keeps the first fault that it is told of.
type checker struct{ fault error }

func (c *checker) require(ok bool, format string, args ...any) bool {
	if !ok && c.fault == nil {
		c.fault = fmt.Errorf(format, args...)
	}
	return ok
}

func (c *checker) numbers(what string, want int, values ...float64) {
	c.require(len(values) == want, "%s has %d numbers, not %d", what, len(values), want)
	c.require(!slices.ContainsFunc(values, numeric.OutOfRange), "%s has a number that is out of range", what)
}

func (c *checker) columns(what string, columns []int32, width int) {
	for i, column := range columns {
		if column < 0 || int(column) >= width || i > 0 && column <= columns[i-1] {
			c.require(false, "%s has a column that is out of range or out of order", what)
		}
	}
}

// check finds what would make a model panic, hang or give nonsense.
func (m *Model) check() error {
	var c checker
	c.require(m.Recipe.Approach == AuthorBased || m.Recipe.Approach == CodeBased, "its approach %q is unknown", m.Recipe.Approach)
	c.encoder(&m.Encoder, m.Recipe)
	if c.fault != nil {
		return c.fault
	}
	outputs, seen := 0, map[string]bool{}
	for _, t := range m.Targets {
		c.require(t.ID != "" && !seen[t.ID], "a target's id is empty or repeated")
		c.require(m.Recipe.Classes == (len(t.Classes) > 0) && m.Recipe.Classes == (t.Classes != nil), "its classes do not match its recipe")
		c.numbers("a list of classes", len(t.Classes), t.Classes...)
		c.numbers(fmt.Sprintf("the target %q", t.ID), 3, t.Average, t.Margin.AllCode, t.Margin.OneFile)
		c.require(min(t.Margin.AllCode, t.Margin.OneFile) > 0, "the target %q has no range", t.ID)
		outputs, seen[t.ID] = outputs+max(len(t.Classes), 1), true
	}
	c.require(outputs > 0, "it has no targets")
	c.predictor(&m.Predictor, m.Encoder.Width(), outputs)
	c.numbers("the scale", 2, m.Scale[:]...)
	c.require(m.Scale[0] < m.Scale[1], "its scale is missing")
	c.require(m.Skill.AllCode.Ratio > 0 && m.Skill.OneFile.Ratio > 0, "its measured skill is missing")
	return cmp.Or(c.fault, m.Cohort.Check())
}

func (c *checker) encoder(e *Encoder, recipe Recipe) {
	var style, measures, vectorizers []string
	c.require(e.Ranks == nil || e.Style == nil, "it has both ranks and rank maps")
	for _, r := range e.Ranks {
		style = append(style, r.Feature)
		c.require(r.PriorLines > 0 && !numeric.OutOfRange(r.PriorLines), "the rank of %q has a number that is out of range", r.Feature)
	}
	for _, n := range e.Style {
		what := fmt.Sprintf("the rank map of %q", n.Feature)
		style = append(style, n.Feature)
		c.numbers(what, len(n.Scores), n.Inputs...)
		c.numbers(what, len(n.Inputs), n.Scores...)
		c.numbers(what, 2, n.Median, n.PriorLines)
		c.require(len(n.Inputs) > 0 && slices.IsSorted(n.Inputs) && n.PriorLines > 0, "%s is empty or out of order", what)
	}
	for _, m := range e.Measures {
		measures = append(measures, m.Feature)
		c.numbers(fmt.Sprintf("the scale of %q", m.Feature), 3, m.Mean, m.Deviation, 1/m.Deviation)
	}
	for _, v := range e.Vocabularies {
		if !c.require(v != nil, "a vocabulary is empty") {
			return
		}
		vectorizers = append(vectorizers, v.Vectorizer)
		vectorizer := VectorizerByName(v.Vectorizer)
		if c.require(vectorizer != nil, "its vectorizer %q is unknown", v.Vectorizer) && vectorizer.TFIDF {
			c.numbers("a vocabulary's idf", len(v.Terms), v.IDF...)
		}
	}
	c.sameNames(style, recipe.Style)
	c.sameNames(measures, recipe.Measures)
	c.sameNames(vectorizers, recipe.Vectorizers)
}

func (c *checker) sameNames(inEncoder, inRecipe []string) {
	for _, name := range slices.Concat(inEncoder, inRecipe) {
		c.require(slices.Contains(inEncoder, name) && slices.Contains(inRecipe, name), "only one of its recipe and its encoder names %q", name)
	}
}

func (c *checker) predictor(p *Predictor, width, outputs int) {
	kinds := 0
	if p.Linear != nil {
		kinds++
		c.linear(p.Linear, width, outputs)
	}
	if p.Forests != nil {
		kinds++
		c.require(len(p.Forests) == outputs, "it has %d forests, not %d", len(p.Forests), outputs)
		for _, forest := range p.Forests {
			c.require(len(forest) > 0, "a forest has no trees")
			for i := range forest {
				c.tree(&forest[i], width)
			}
		}
	}
	if k := p.Kernel; k != nil {
		kinds++
		c.require(k.Gamma >= 0, "the kernel's gamma is negative")
		c.linear(k.Outputs, len(k.Support), outputs)
		for _, row := range k.Support {
			c.columns("a support row", row.Index, width)
			c.numbers("a support row", len(row.Index), row.Value...)
		}
	}
	if n := p.Network; n != nil {
		kinds++
		c.columns("the network", n.Columns, width)
		c.require(len(n.Hidden) == len(n.Columns), "the network's weights do not match its columns")
		for _, weights := range append(slices.Clip(n.Hidden), n.HiddenBias) {
			c.numbers("the hidden layer", len(n.HiddenBias), weights...)
		}
		c.linear(n.Outputs, len(n.HiddenBias), outputs)
	}
	c.require(kinds == 1, "it has %d predictors, not 1", kinds)
}

func (c *checker) linear(sums []Linear, width, outputs int) {
	c.require(len(sums) == outputs, "it has %d lists of weights, not %d", len(sums), outputs)
	for _, l := range sums {
		c.numbers("an intercept", 1, l.Intercept)
		c.numbers("a list of weights", width, l.Weights...)
	}
}

func (c *checker) tree(t *Tree, width int) {
	nodes := len(t.Column)
	for _, values := range [][]float64{t.Threshold, t.Mean, t.Weight} {
		c.numbers("a tree", nodes, values...)
	}
	if !c.require(nodes > 0 && len(t.Right) == nodes, "a tree is incomplete") || c.fault != nil {
		return
	}
	// In preorder, the node after a leaf is the right child of the latest split that still lacks one.
	waiting := []int32{int32(nodes)}
	for node, column := range t.Column {
		switch last := len(waiting) - 1; {
		case last < 0 || t.Weight[node] < 1 || column < Leaf || int(column) >= width:
			c.fault = errors.New("a tree has a node that is out of range")
			return
		case column != Leaf:
			waiting = append(waiting, t.Right[node])
		default:
			c.require(int(waiting[last]) == node+1, "a tree's nodes are out of order")
			waiting = waiting[:last]
		}
	}
	c.require(len(waiting) == 0, "a tree is incomplete")
}
