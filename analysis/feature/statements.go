package feature

import (
	"fmt"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

var statementFeatures = []*Feature{{
	ID: "multi-statement", Title: "lines with several statements", Unit: PerLine, Source: Biel,
	More: "several statements to a line", Less: "one statement to a line",
	About:   "Lines on which two statements of one block start, over the code lines.",
	Example: "int low = 0; int high = 9;\nif (low < high) low++;  // 1 line",
	Gap:     "Fields count as statements. The parts of a `for` header and a `break` after a case's statement do not.",
	measure: perCodeLine(statementLines),
}}

const (
	alone = iota
	crowded
)

var statementsPerLine = &choice{
	id: "multi-statement", places: statementLines, turn: splitLine,
	ways: []way{
		alone:   {name: "one", words: "writes one statement to a line"},
		crowded: {name: "several", words: "writes several statements to a line", optional: true},
	},
}

var multiStatementRule = statementsPerLine.rule(Rule{
	About: "A second statement on a line, where the habit is one.", Fix: "Split the line",
}, func(_ *File, _ mark, _ int, e evidence) string {
	return fmt.Sprintf("This is a second statement on its line. %d of your %d lines with statements have just one.", e.count, e.total)
})

var lineOpeners = syntax.Statements.With(syntax.Field)

// statementLines marks each line on which a statement starts: at the second of two siblings, if it has them.
var statementLines = onNodes(lineOpeners, func(s *Scanner, n syntax.Node) {
	if n.Kind() != syntax.Field && !n.IsStatement() {
		return
	}
	last := &s.lastStatement
	if n.Line() != last.line {
		last.line, last.mark = n.Line(), len(s.found.marks)
		s.note(n.FirstToken().Span(), alone)
		return
	}
	sibling := n.Prev()
	for sibling.Kind() == syntax.Semicolon {
		sibling = sibling.Prev()
	}
	m := &s.found.marks[last.mark]
	if m.value == alone && n.Parent().In(syntax.Lists) && sibling.In(lineOpeners) && sibling.Line() == n.Line() && !endsCase(n) {
		if before := sibling.Prev(); before.In(lineOpeners) && before.EndLine() == n.Line() && before.LastToken().Kind() == syntax.Semicolon {
			n = sibling // in `else a(); b(); c();` it is b
		}
		*m = m.at(s.relative(n.FirstToken().Span()))
		m.value = crowded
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
func splitLine(e *Editor, n syntax.Node, _ int) (edits []source.Edit) {
	first := n
	for first.Prev().Line() == n.Line() && first.Prev().In(lineOpeners.Union(syntax.Members).With(syntax.Semicolon, syntax.Block)) {
		first = first.Prev()
	}
	outer, indent := e.indentOf(n), e.indentOf(n)
	if block := n.Owner(); block.Exists() && !block.OpensLine() {
		outer = e.indentOf(block.Header())
		if first.Prev() == block.First() && followsOnLine(first) && block.Parent().In(withPlacedBrace) && e.putsOnOwnLine(block.Parent()) {
			edits = e.braceToOwnLine(block)
		}
	} else if block.Exists() {
		outer = e.indentOf(block)
	}
	if followsOnLine(first) && n.Parent().Kind() != syntax.Root {
		indent = deeper(outer, e.unit())
	}
	for sibling := first; sibling.Exists() && sibling.Line() == n.Line() && !e.Overflowed(); sibling = sibling.Next() {
		switch {
		case sibling.Kind() == syntax.CloseBrace:
			edits = append(edits, e.breakBefore(sibling, outer))
		case sibling.Kind() != syntax.Semicolon && followsOnLine(sibling):
			edits = append(edits, e.breakBefore(sibling, indent))
		}
	}
	return edits
}
