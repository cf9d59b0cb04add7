// Package operators measures the spaces round operators.
package operators

import (
	"fmt"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style/alignment"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Topic is operator spacing.
var Topic = &measure.Topic{
	Heading:    "Lines and spacing",
	Rationales: rationales,
	Features:   []*measure.Feature{feature},
	Habits:     []*measure.Habit{habit},
	Rules:      []*measure.Rule{rule},
	Restyles:   habit.Restyles(),
}

var feature = &measure.Feature{
	ID: "operator-spacing", Title: "steady operator spacing", Unit: measure.Share, Source: measure.Ours,
	More: "steady operator spacing", Less: "mixed operator spacing",
	LessExceptions: "exceptions in operator spacing", Counts: "operators follow the habit",
	About: "The share of assignment, comparison and logical operators that go the file's own way: spaced or tight. " +
		"One with a space on one side only goes neither way. At the edge of a line, the other side decides.",
	Example:   "int low = 0, high = 9;\nlow=1;                  // 2 of 3",
	Statistic: habit.Consistency(),
}

const (
	spaced = iota
	tight
	lopsided
)

var habit = &measure.Habit{
	ID: "operator-spacing", Places: operators, PlacesAre: "operators", Fix: respace,
	Variants: []measure.Variant{
		spaced: {Name: "spaced", Words: "puts spaces round operators", Have: "have a space on each side", Restyle: "Put spaces round operators"},
		tight:  {Name: "tight", Words: "writes operators without spaces", Have: "have no spaces", Restyle: "Remove the spaces round operators"},
	},
}

var rule = habit.Rule(measure.Rule{
	About: "An operator that is spaced against the habit.", Feature: feature, Fix: "Respace the operator",
}, func(f *measure.File, m measure.Mark) string {
	this := [...]string{spaced: "spaces round it", tight: "no spaces round it", lopsided: "a space on one side only"}[m.Value]
	return fmt.Sprintf("This %s has %s.", f.Text.Slice(m.Span()), this)
})

var withOperator = syntax.SetOf(syntax.Binary, syntax.Assignment, syntax.Declarator, syntax.Resource)

var operators = measure.OnNodes(syntax.SetOf(syntax.Assign, syntax.Comparison, syntax.Logical), func(s *measure.Scanner, n syntax.Node) {
	if !n.Parent().In(withOperator) || !n.Prev().Exists() || !n.Next().Exists() {
		return
	}
	text := s.Tree.Text.Bytes()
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
	m := s.Mark(n.Span(), measure.OneIf(!before))
	if before != after {
		m.Value = lopsided
	}
	m.Excused = after && !opens && alignment.IsPadded(text, n.Start()) // lined up on purpose
})

func respace(e *measure.Editor, operator syntax.Node, variant int) (edits []source.Edit) {
	set := func(space source.Span) {
		if variant == tight && space.End > space.Start {
			edits = append(edits, source.Edit{Span: space})
		} else if variant == spaced && space.End == space.Start {
			edits = append(edits, source.Insert(space.Start, " "))
		}
	}
	before := e.SpaceBefore(operator.Start())
	if !operator.OpensLine() {
		if variant == tight && e.Text[before.Start-1] == '>' {
			return nil // `x instanceof List<?> == y` would get the operator >=
		}
		set(before)
	}
	if operator.Next().Line() == operator.Line() {
		set(e.SpaceAfter(operator.End()))
	}
	return edits
}
