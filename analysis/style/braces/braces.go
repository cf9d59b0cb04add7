// Package braces measures whether branches have braces, and where opening braces stand.
package braces

import (
	"fmt"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Topic is braces.
var Topic = &measure.Topic{
	Heading:    "Braces and indentation",
	Rationales: rationales,
	Features:   features,
	Habits:     []*measure.Habit{useHabit, placementHabit},
	Rules:      []*measure.Rule{useRule, placementRule},
	Restyles:   slices.Concat(useHabit.Restyles(), placementHabit.Restyles()),
	Hovers: []measure.Hover{
		{Places: branchBraces, Feature: use},
		{Places: openingBraces, Feature: placement},
	},
}

var features = []*measure.Feature{
	use,
	{
		ID: "brace-consistency", Title: "brace consistency", Unit: measure.Share, Source: measure.Biel,
		More: "steady use of braces", Less: "mixed use of braces",
		LessExceptions: "exceptions in brace use", Counts: "one-line branches follow the habit",
		About:     "The share of one-line branches that go the file's own way, be that with braces or without.",
		Example:   "if (done) stop();\nif (late) hurry();      // 2 of 2",
		Notes:     "This is our reading of the paper's second variant. A tie counts as a habit of braces.",
		Statistic: useHabit.Consistency(),
	},
	placement,
}

var use = &measure.Feature{
	ID: "brace-use", Title: "brace use", Unit: measure.Share, Source: measure.Biel,
	More: "braces on one-line branches", Less: "few braces on one-line branches",
	MoreExceptions: "some branches with braces", LessExceptions: "some branches without braces",
	Counts: "one-line branches have braces",
	About: "The share of one-line branches that have braces. Such a branch is the body of an `if`, an `else` or a loop " +
		"that is one statement on one line.",
	Example: "if (done) { stop(); }\nif (late) hurry();      // 1 of 2",
	Notes: "The paper measures braces round one-line branches in two variants that it does not define; this is our first. " +
		"A declaration, an empty `;`, the link of an `else if`, a switch arm and a lambda are not branches.",
	Statistic: measure.ShareOf(oneLineBranches),
}

var placement = &measure.Feature{
	ID: "brace-placement", Title: "steady brace placement", Unit: measure.Share, Source: measure.Biel,
	More: "steady brace placement", Less: "mixed brace placement",
	LessExceptions: "exceptions in brace placement", Counts: "braces follow the habit",
	About: "The share of opening braces that keep to the file's own way, of three: at the end of their header, " +
		"on a line of their own, or as in BlueJ, where types and methods have the second and statements the first.",
	Example: "void run() { while (busy())\n{ rest(); } }           // 1 of 2",
	Notes: "Braces of named types, methods and statements count. Those of lambdas, anonymous classes, arrays " +
		"and blocks without a header do not.",
	Statistic: placementHabit.Consistency(),
}

const (
	bare = iota
	braced
)

var useHabit = &measure.Habit{
	ID: "brace-use", Places: oneLineBranches, PlacesAre: "one-line branches", Fix: fixBranch,
	Variants: []measure.Variant{
		bare: {
			Name: "never", Words: "leaves one-line branches without braces", Fix: "Remove the braces",
			Restyle: "Remove the braces of one-line branches", Optional: true,
		},
		braced: {
			Name: "always", Words: "puts braces round one-line branches", Have: "have them",
			Restyle: "Put braces round every one-line branch",
		},
	},
	Recount: func(_ *measure.Histogram, v *measure.Votes) {
		v.Majority = measure.OneIf(v.For[braced].Count >= v.For[bare].Count)
	},
}

var useRule = useHabit.Rule(measure.Rule{
	About: "A branch without braces where the habit is to write them, or with braces that a course rules out.", Feature: use, Fix: "Add braces",
}, func(f *measure.File, m measure.Mark) string {
	return fmt.Sprintf("This %s has %s.", f.Text.Slice(m.Span()), [...]string{bare: "no braces", braced: "braces round one line"}[m.Value])
})

var branchBraces = new(measure.Probe)

// oneLineBranches marks the keyword of each.
var oneLineBranches = measure.OnNodes(syntax.Branching.With(syntax.ElseWord), func(s *measure.Scanner, n syntax.Node) {
	body := branchOf(n)
	statement := body
	if body.Kind() == syntax.Block {
		statement = body.LoneStatement()
	}
	if !statement.In(syntax.Statements) || statement.Kind() == syntax.Variable || !statement.OnOneLine() || statement.IsElseIf() {
		return
	}
	s.Mark(n.FirstToken().Span(), measure.OneIf(body != statement)).Excused = body != statement && needsBraces(body)
	if body != statement {
		s.MarkFor(branchBraces, body.First().Span(), 1)
		s.MarkFor(branchBraces, body.LastToken().Span(), 1)
	}
})

// branchOf is the body of an if, an else or a loop.
func branchOf(n syntax.Node) syntax.Node {
	switch n.Kind() {
	case syntax.ElseWord:
		if n.Parent().Kind() != syntax.If {
			return n.First()
		}
		return n.Next()
	case syntax.If:
		return n.Child(syntax.Parenthesized).Next()
	case syntax.Do:
		return n.First().Next()
	default:
		return n.Last()
	}
}

// A brace's mark is one of these two, plus ofDeclaration if it opens a type or a method.
const (
	sameLine = iota
	nextLine
	ofDeclaration
)

// blueJ is the third variant. The Linux kernel has it too.
const blueJ = nextLine + 1

// placeOf is where a variant puts a brace of a mark's kind: sameLine or nextLine.
func placeOf(value int64, variant int) int {
	if variant == blueJ {
		return measure.OneIf(value&ofDeclaration != 0)
	}
	return variant
}

// kindOf is the part of a mark that says whether a header is a declaration's.
func kindOf(header syntax.Node) int64 {
	return int64(ofDeclaration * measure.OneIf(header.In(syntax.Members)))
}

var placementHabit = &measure.Habit{
	ID: "brace-placement", Places: openingBraces, PlacesAre: "opening braces", Fix: moveBrace,
	Variants: []measure.Variant{
		sameLine: {
			Name: "same-line", Words: "puts opening braces at the end of the line", Have: "stand at the end of the line",
			Restyle: "Put opening braces at the end of the line",
		},
		nextLine: {
			Name: "next-line", Words: "puts opening braces on their own line", Have: "stand on their own line",
			Restyle: "Put opening braces on their own line",
		},
		blueJ: {
			Name: "bluej", Words: "gives only the braces of types and methods their own line, as BlueJ does",
			Have:    "stand as in BlueJ: on their own line for a type or a method, at the end of the line for a statement",
			Restyle: "Give only the braces of types and methods their own line (BlueJ)",
		},
	},
	Has:     func(value int64, variant int) bool { return int(value&nextLine) == placeOf(value, variant) },
	Excuses: func(f *measure.File, m measure.Mark) bool { return isHabitOfItsKind(f, m.Value) },
}

// isHabitOfItsKind reports whether the braces of declarations, or those of statements, steadily stand as a mark's does.
func isHabitOfItsKind(f *measure.File, value int64) bool {
	var e measure.Evidence
	for other, count := range f.Histogram(openingBraces).All() {
		e.Total += count * measure.OneIf(other&ofDeclaration == value&ofDeclaration)
		e.Count += count * measure.OneIf(other == value)
	}
	return e.Steady()
}

var placementRule = placementHabit.Rule(measure.Rule{
	About:   "An opening brace that stands where the habit is not to put it.",
	Feature: placement, Fix: "Move the brace",
}, func(_ *measure.File, m measure.Mark) string {
	return [...]string{sameLine: "This brace is on its header's line.", nextLine: "This brace starts a line."}[m.Value&nextLine]
})

var openingBraces = measure.OnNodes(syntax.Braced, func(s *measure.Scanner, n syntax.Node) {
	brace, parent := n.First(), n.Parent()
	if brace.Kind() != syntax.OpenBrace || !parent.In(syntax.Headed) {
		return
	}
	ownLine, m := !brace.FollowsOnLine(), s.Mark(brace.Span(), int(kindOf(parent)))
	if !ownLine {
		m.Excused = n.OnOneLine() // many who put braces on their own line still write a short block on one
		return
	}
	header := n.Header()
	if parent.In(syntax.Members) && parent.Child(syntax.Name).Exists() {
		header = parent.Child(syntax.Name)
	}
	// After a wrapped header, a brace on its own line sets the body apart.
	m.Value, m.Excused = m.Value|nextLine, brace.TokenBefore().Line() > header.Line() || n.OnOneLine()
})
