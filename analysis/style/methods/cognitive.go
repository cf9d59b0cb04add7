package methods

import (
	"bytes"

	"github.com/traitlens/traitlens/analysis/style/readability"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// cognitive adds up Campbell's cognitive complexity (SonarSource, 2018): 1 for each break in the flow,
// and for most of them 1 more for each level that they are nested in.
type cognitive struct {
	total      int
	cost, line int // of the branch or loop that added most

	method syntax.Node // the innermost one, which a recursive call names
}

var (
	nestedBreaks = syntax.Loops.With(syntax.Switch, syntax.Catch, syntax.Ternary)
	nestedBodies = syntax.SetOf(syntax.Lambda, syntax.TypeBody)
)

func cognitiveOf(n syntax.Node) readability.Branching {
	c := cognitive{line: n.Line()}
	c.visit(n, 0)
	return readability.Branching{Complexity: c.total, Line: c.line}
}

func (c *cognitive) visit(n syntax.Node, nesting int) {
	switch kind := n.Kind(); {
	case kind == syntax.If:
		c.visitIf(n, nesting)
		return
	case nestedBreaks.Has(kind):
		c.add(n, 1+nesting)
		nesting++
	case nestedBodies.Has(kind):
		nesting++
	case kind == syntax.Method:
		defer func(outer syntax.Node) { c.method = outer }(c.method)
		c.method = n
	case kind == syntax.Break || kind == syntax.Continue:
		if n.Child(syntax.Name).Exists() {
			c.total++
		}
	case kind == syntax.Binary && startsRun(n), kind == syntax.Call && c.recurs(n):
		c.total++
	}
	for child := n.First(); child.Exists(); child = child.Next() {
		if !child.IsToken() {
			c.visit(child, nesting)
		}
	}
}

func (c *cognitive) add(n syntax.Node, cost int) {
	if c.total += cost; cost > c.cost {
		c.cost, c.line = cost, n.Line()
	}
}

// visitIf charges an else, and so an else-if, 1 at any depth.
func (c *cognitive) visitIf(n syntax.Node, nesting int) {
	if !n.IsElseIf() {
		c.add(n, 1+nesting)
	}
	for child := range n.Children() {
		switch {
		case child.Kind() == syntax.ElseWord:
			c.total++
		case child.IsBranch() && !child.IsElseIf():
			c.visit(child, nesting+1)
		default:
			c.visit(child, nesting)
		}
	}
}

// startsRun reports whether a binary expression's operator is && or ||, and differs from the one before it in its condition.
func startsRun(n syntax.Node) bool {
	operator := logicalOperator(n)
	if !operator.Exists() {
		return false
	}
	var before syntax.Node
	for left := unwrapped(n.First()); logicalOperator(left).Exists(); left = unwrapped(left.Last()) {
		before = logicalOperator(left)
	}
	for part := n; !before.Exists(); part = part.Parent() {
		if outer := part.Parent(); outer.Kind() != syntax.Parenthesized && !logicalOperator(outer).Exists() {
			return true
		}
		if part.Prev().Kind() == syntax.Logical {
			before = part.Prev()
		}
	}
	return before.Symbol() != operator.Symbol()
}

func logicalOperator(n syntax.Node) syntax.Node {
	if operator := n.First().Next(); operator.Kind() == syntax.Logical {
		return operator
	}
	return n.Child(syntax.None)
}

func unwrapped(n syntax.Node) syntax.Node {
	for n.Kind() == syntax.Parenthesized {
		n = n.First().Next()
	}
	return n
}

// recurs reports whether a call has the name of its method and as many arguments, and is on no other object.
// Types are not known, so an overload with as many parameters passes for the method itself.
func (c *cognitive) recurs(call syntax.Node) bool {
	name := call.First()
	if name.Next().Kind() == syntax.Dot && string(name.Text()) == "this" {
		name = name.Next().Next()
	}
	arguments := name.Next()
	return name.Kind() == syntax.Name && arguments.First().Kind() == syntax.OpenParen && c.method.Exists() &&
		bytes.Equal(name.Text(), c.method.Child(syntax.Name).Text()) && length(arguments) == length(c.method.Child(syntax.Parameters))
}

// length counts the children of a list in parentheses, with its punctuation.
func length(list syntax.Node) (n int) {
	for range list.Children() {
		n++
	}
	return n
}
