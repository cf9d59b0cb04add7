package feature

import (
	"fmt"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

var operatorFeatures = []*Feature{{
	ID: "operator-spacing", Title: "steady operator spacing", Unit: Share, Source: Ours,
	More: "steady spacing of operators", Less: "mixed spacing of operators",
	About: "The share of assignment, comparison and logical operators that go the file's own way: spaced or tight. " +
		"One with a space on one side only goes neither way. At the edge of a line, the other side decides.",
	Example: "int low = 0, high = 9;\nlow=1;                  // 2 of 3",
	measure: operatorSpacing.consistency(),
}}

const (
	spaced = iota
	tight
	lopsided
)

var operatorSpacing = &choice{
	id: "operator-spacing", places: operators, turn: respace,
	ways: []way{
		spaced: {"spaced", "puts spaces round operators", "Put spaces round operators", false},
		tight:  {"tight", "writes operators without spaces", "Remove the spaces round operators", false},
	},
}

var operatorSpacingRule = operatorSpacing.rule(Rule{
	About: "An operator that is spaced unlike the file's others.", Fix: "Respace the operator",
}, func(f *File, m mark, way int, e evidence) string {
	this := [...]string{spaced: "spaces round it", tight: "no spaces round it", lopsided: "a space on one side only"}[m.value]
	others := [...]string{spaced: "a space on each side", tight: "no spaces"}[way]
	return fmt.Sprintf("This %s has %s. %d of your %d operators have %s.", f.Text.Slice(m.span()), this, e.count, e.total, others)
})

var withOperator = syntax.SetOf(syntax.Binary, syntax.Assignment, syntax.Declarator, syntax.Resource)

var operators = onNodes(syntax.SetOf(syntax.Assign, syntax.Comparison, syntax.Logical), func(s *Scanner, n syntax.Node) {
	if !n.Parent().In(withOperator) || !n.Prev().Exists() || !n.Next().Exists() {
		return
	}
	text := s.tree.Text.Bytes()
	before, after := text[n.Start()-1] <= ' ', text[n.End()] <= ' '
	opens, ends := n.OpensLine(), n.Next().Line() > n.Line()
	switch {
	case opens && ends:
		return
	case opens:
		before = after
	case ends:
		after = before
	}
	m := s.note(n.Span(), oneIf(!before))
	if before != after {
		m.value = lopsided
	}
	m.excused = after && !opens && isPadded(text, n.Start()) // lined up on purpose
})

func respace(e *Editor, operator syntax.Node, way int) (edits []source.Edit) {
	set := func(space source.Span) {
		if way == tight && space.End > space.Start {
			edits = append(edits, source.Edit{Span: space})
		} else if way == spaced && space.End == space.Start {
			edits = append(edits, insert(space.Start, " "))
		}
	}
	before := e.spaceBefore(operator.Start())
	if !operator.OpensLine() {
		if way == tight && e.text[before.Start-1] == '>' {
			return nil // `x instanceof List<?> == y` would get the operator >=
		}
		set(before)
	}
	if operator.Next().Line() == operator.Line() {
		set(e.spaceAfter(operator.End()))
	}
	return edits
}
