// Package statements finds lines that hold several statements.
package statements

import (
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style/braces"
	"github.com/traitlens/traitlens/analysis/style/indentation"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Topic is statements to a line.
var Topic = &measure.Topic{
	Heading:    "Lines and spacing",
	Rationales: rationales,
	Features:   []*measure.Feature{feature},
	Habits:     []*measure.Habit{habit},
	Rules:      []*measure.Rule{rule},
}

var feature = &measure.Feature{
	ID: "multi-statement", Title: "lines with several statements", Unit: measure.PerLine, Source: measure.Biel,
	More: "several statements to a line", Less: "one statement to a line",
	MoreExceptions: "some statements sharing a line",
	About:          "Lines on which two statements of one block start, over the code lines.",
	Example:        "int low = 0; int high = 9;\nif (low < high) low++;  // 1 line",
	Notes:          "Fields count as statements. The parts of a `for` header and a `break` after a case's statement do not.",
	Statistic:      measure.RateOf(statementLines),
}

const (
	alone = iota
	crowded
)

var habit = &measure.Habit{
	ID: "multi-statement", Places: statementLines, PlacesAre: "lines with statements", Fix: splitLine,
	Variants: []measure.Variant{
		alone:   {Name: "one", Words: "writes one statement to a line", Have: "have just one"},
		crowded: {Name: "several", Words: "writes several statements to a line", Optional: true},
	},
}

var rule = habit.Rule(measure.Rule{
	About: "A second statement on a line, where the habit is one.", Feature: feature, Fix: "Split the line",
}, func(*measure.File, measure.Mark) string { return "This is a second statement on its line." })

var lineOpeners = syntax.Statements.With(syntax.Field)

// statementLines marks each line on which a statement starts: at the second of two siblings, if it has them.
var statementLines = measure.OnNodes(lineOpeners, func(s *measure.Scanner, n syntax.Node) {
	if n.Kind() != syntax.Field && !n.IsStatement() {
		return
	}
	m := s.LastMark()
	if m == nil || m.Span().Start < int(s.Tree.Lines[n.Line()].Start) {
		s.Mark(n.FirstToken().Span(), alone)
		return
	}
	sibling := n.Prev()
	for sibling.Kind() == syntax.Semicolon {
		sibling = sibling.Prev()
	}
	if m.Value == alone && n.Parent().In(syntax.Lists) && sibling.In(lineOpeners) && sibling.Line() == n.Line() && !endsCase(n) {
		if before := sibling.Prev(); before.In(lineOpeners) && before.EndLine() == n.Line() && before.LastToken().Kind() == syntax.Semicolon {
			n = sibling // in `else a(); b(); c();` it is b
		}
		*m = m.At(n.FirstToken().Span())
		m.Value = crowded
	}
})

func endsCase(n syntax.Node) bool {
	parent := n.Parent()
	if parent.Kind() == syntax.Block {
		parent = parent.Parent()
	}
	return n.Kind() == syntax.Break && parent.Kind() == syntax.CaseGroup
}

// splitLine gives each of the siblings on n's line a line of its own.
func splitLine(e *measure.Editor, n syntax.Node, _ int) (edits []source.Edit) {
	first := n
	for first.Prev().Line() == n.Line() && first.Prev().In(lineOpeners.Union(syntax.Members).With(syntax.Semicolon, syntax.Block)) {
		first = first.Prev()
	}
	outer, indent := e.IndentOf(n), e.IndentOf(n)
	if block := n.Owner(); block.Exists() && !block.OpensLine() {
		outer = e.IndentOf(block.Header())
		if first.Prev() == block.First() && first.FollowsOnLine() && block.Parent().In(syntax.Headed) && braces.PutsOnOwnLine(e, block.Parent()) {
			edits = braces.ToOwnLine(e, block)
		}
	} else if block.Exists() {
		outer = e.IndentOf(block)
	}
	if first.FollowsOnLine() && n.Parent().Kind() != syntax.Root {
		indent = indentation.OneDeeper(e, outer)
	}
	for sibling := first; sibling.Exists() && sibling.Line() == n.Line() && !e.Overflowed(); sibling = sibling.Next() {
		switch {
		case sibling.Kind() == syntax.CloseBrace:
			edits = append(edits, e.BreakBefore(sibling, outer))
		case sibling.Kind() != syntax.Semicolon && sibling.FollowsOnLine():
			edits = append(edits, e.BreakBefore(sibling, indent))
		}
	}
	return edits
}
