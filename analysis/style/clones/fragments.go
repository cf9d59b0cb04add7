package clones

import (
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// A fragment is a method or a compound statement that is large enough to be a clone.
type fragment struct {
	method, keyword              string // a method has its name, and a statement its first word
	lines, codeLines, statements int
}

const minStatements = 5

// subtree sums up a node's children, and then the node.
type subtree struct {
	hash       uint64
	statements int32
	branches   bool
}

// summed is a node with its subtree, or with those of its children so far.
type summed struct {
	node int
	subtree
}

// fragments records each one, outer before inner, under the hash of its shape.
var fragments = &measure.Probe{Summed: true, Segment: func(s *measure.Scanner) {
	var large []summed
	open := append(make([]summed, 0, 32), summed{}) // the ancestors of which a child has been seen
	// Backwards through pre-order, every node comes after its children.
	for i := s.EndNode - 1; i >= s.FirstNode; i-- {
		var children subtree
		if last := len(open) - 1; open[last].node == i {
			children, open = open[last].subtree, open[:last]
		}
		n := s.Tree.Node(i)
		if isDropped(n) {
			continue
		}
		sum := normalised(n, children)
		if sum.statements >= minStatements && sum.branches {
			large = append(large, summed{i, sum})
		}
		if p := n.Parent().Index(); open[len(open)-1].node != p {
			open = append(open, summed{node: p})
		}
		parent := &open[len(open)-1]
		parent.hash = parent.hash*0x100000001B3 + sum.hash
		parent.statements += sum.statements
		parent.branches = parent.branches || sum.branches
	}
	for _, found := range slices.Backward(large) {
		record(s, s.Tree.Node(found.node), found.subtree)
	}
}}

var droppedKinds = syntax.SetOf(syntax.OpenBrace, syntax.CloseBrace, syntax.Modifiers, syntax.Throws)

func isDropped(n syntax.Node) bool {
	switch parent := n.Parent().Kind(); {
	case n.In(droppedKinds):
		return true
	case parent == syntax.For: // the condition stands between the two semicolons
		return n.Next().Kind() == syntax.Semicolon && n.Kind() != syntax.Semicolon && n.Kind() != syntax.Variable &&
			(n.Prev().Kind() == syntax.Semicolon || n.Prev().Kind() == syntax.Variable)
	default:
		return n.Kind() == syntax.Parenthesized && measure.Nesting.Has(parent)
	}
}

func normalised(n syntax.Node, children subtree) subtree {
	sum := children
	switch kind := n.Kind(); kind {
	case syntax.Name, syntax.Number, syntax.String, syntax.Character, syntax.Boolean:
		sum.hash = syntax.Mix(1<<32, uint64(kind))
	case syntax.TypeName:
		sum.hash = xxhash.Sum64(n.Text())
	case syntax.Block:
		if !n.LoneStatement().Exists() {
			sum.hash = syntax.Mix(sum.hash, uint64(kind))
		}
	default:
		sum.hash = syntax.Mix(sum.hash, uint64(n.Symbol())+1)
		if n.In(syntax.Statements) && n.IsStatement() {
			sum.statements++
			sum.branches = sum.branches || n.In(syntax.Branching.With(syntax.Switch))
		}
	}
	return sum
}

func record(s *measure.Scanner, n syntax.Node, sum subtree) {
	first, method, keyword := n, "", string(syntax.FirstWord(n.Text()))
	if n.In(syntax.Functions) {
		first = n.Child(syntax.Name)
		method, keyword = string(first.Text()), ""
	} else if !n.In(syntax.Compound) || !n.IsStatement() || n.IsElseIf() {
		return
	}
	if !first.Exists() || s.LeftOut(n.Line()) || len(s.Tree.ErrorsIn(n.Span())) > 0 {
		return
	}
	found := &fragment{method: method, keyword: keyword, lines: n.EndLine() - first.Line() + 1, statements: int(sum.statements)}
	for _, line := range s.Tree.Lines[first.Line() : n.EndLine()+1] {
		found.codeLines += measure.OneIf(line.Code)
	}
	s.Record(measure.Between(first, n), sum.hash, found)
}
