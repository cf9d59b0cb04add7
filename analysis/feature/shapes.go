package feature

import (
	"iter"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// shape is a method or a compound statement that is large enough to be a copy.
type shape struct {
	source.Span
	hash                  uint64
	method                string
	line, endLine         int32
	codeLines, statements int32
}

const minStatements = 5

// subtree sums up a node's children, and then the node.
type subtree struct {
	hash       uint64
	statements int32
	branches   bool
}

var _ = newProbe(probe{once: func(s *Scanner) {
	s.subtrees = zeroed(s.subtrees, s.endNode-s.firstNode)
	subtrees := s.subtrees
	// Backwards through pre-order, every node comes after its children.
	for i := s.endNode - 1; i >= s.firstNode; i-- {
		n := s.tree.Node(i)
		if isDropped(n) {
			continue
		}
		sum := normalised(n, subtrees[i-s.firstNode])
		subtrees[i-s.firstNode] = sum
		if p := n.Parent().Index() - s.firstNode; p >= 0 {
			parent := &subtrees[p]
			parent.hash = parent.hash*0x100000001B3 + sum.hash
			parent.statements += sum.statements
			parent.branches = parent.branches || sum.branches
		}
	}
	for i, sum := range subtrees {
		if sum.statements >= minStatements && sum.branches {
			s.noteShape(s.tree.Node(i+s.firstNode), sum)
		}
	}
}})

var droppedKinds = syntax.SetOf(syntax.OpenBrace, syntax.CloseBrace, syntax.Modifiers, syntax.Throws)

func isDropped(n syntax.Node) bool {
	switch parent := n.Parent().Kind(); {
	case n.In(droppedKinds):
		return true
	case parent == syntax.For: // the condition stands between the two semicolons
		return n.Next().Kind() == syntax.Semicolon && n.Kind() != syntax.Semicolon && n.Kind() != syntax.Variable &&
			(n.Prev().Kind() == syntax.Semicolon || n.Prev().Kind() == syntax.Variable)
	default:
		return n.Kind() == syntax.Parenthesized && nestingKinds.Has(parent)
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

func (s *Scanner) noteShape(n syntax.Node, sum subtree) {
	first, method := n, ""
	if n.In(syntax.Functions) {
		first = n.Child(syntax.Name)
		method = string(first.Text())
	} else if !n.In(syntax.Compound) || !n.IsStatement() || n.IsElseIf() {
		return
	}
	if !first.Exists() || s.leftOut[n.Line()] || len(s.tree.ErrorsIn(n.Span())) > 0 {
		return
	}
	found := shape{
		Span: s.relative(between(first, n)), hash: sum.hash, method: method, statements: sum.statements,
		line: int32(first.Line() - s.firstLine), endLine: int32(n.EndLine() - s.firstLine),
	}
	for _, line := range s.tree.Lines[first.Line() : n.EndLine()+1] {
		found.codeLines += int32(oneIf(line.Code))
	}
	s.found.shapes = append(s.found.shapes, found)
}

// fileShapes shares the lists of a file's segments, so that a keystroke need not copy them.
type fileShapes []segmentShapes

type segmentShapes struct {
	offset, line int32
	shapes       []shape
}

func shapesOf(parts []Part) fileShapes {
	n := 0
	for _, part := range parts {
		n += oneIf(len(part.shapes) > 0)
	}
	lists := make(fileShapes, 0, n)
	for _, part := range parts {
		if len(part.shapes) > 0 {
			lists = append(lists, segmentShapes{int32(part.Offset), int32(part.Line), part.shapes})
		}
	}
	return lists
}

// all gives the shapes at their places in the text, outer before inner.
func (lists fileShapes) all() iter.Seq[shape] {
	return func(yield func(shape) bool) {
		for _, list := range lists {
			for _, s := range list.shapes {
				s.Span, s.line, s.endLine = s.Shift(int(list.offset)), s.line+list.line, s.endLine+list.line
				if !yield(s) {
					return
				}
			}
		}
	}
}
