package feature

import (
	"fmt"

	"github.com/traitlens/traitlens/analysis/syntax"
)

var braceFeatures = []*Feature{
	{
		ID: "brace-use", Title: "brace use", Unit: Share, Source: Biel,
		More: "braces on one-line branches", Less: "few braces on one-line branches",
		About: "The share of one-line branches that have braces. Such a branch is the body of an `if`, an `else` or a loop " +
			"that is one statement on one line.",
		Example: "if (done) { stop(); }\nif (late) hurry();      // 1 of 2",
		Gap: "The paper measures braces round one-line branches in two variants that it does not define; this is our first. " +
			"A declaration, an empty `;`, the link of an `else if`, a switch arm and a lambda are not branches.",
		measure: share(oneLineBranches),
	},
	{
		ID: "brace-consistency", Title: "brace consistency", Unit: Share, Source: Biel,
		More: "steady use of braces", Less: "mixed use of braces",
		About:   "The share of one-line branches that go the file's own way, be that with braces or without.",
		Example: "if (done) stop();\nif (late) hurry();      // 2 of 2",
		Gap:     "This is our reading of the paper's second variant. A tie counts as a habit of braces.",
		measure: braceUse.consistency(),
	},
	{
		ID: "brace-placement", Title: "steady brace placement", Unit: Share, Source: Biel,
		More: "steady brace placement", Less: "mixed brace placement",
		About: "The share of opening braces that stand where most of the file's do: at the end of their header, " +
			"or on a line of their own.",
		Example: "void run() { while (busy())\n{ rest(); } }           // 1 of 2",
		Gap: "Braces of named types, methods and statements count. Those of lambdas, anonymous classes, arrays " +
			"and blocks without a header do not.",
		measure: bracePlacement.consistency(),
	},
}

const (
	bare = iota
	braced
)

var braceUse = &choice{
	id: "brace-use", places: oneLineBranches, turn: turnBranch,
	ways: []way{
		bare:   {"never", "leaves one-line branches without braces", "Remove the braces of one-line branches", true},
		braced: {"always", "puts braces round one-line branches", "Put braces round every one-line branch", false},
	},
	lean: func(_ *histogram, l *leaning) { l.leader = oneIf(l.ways[braced].count >= l.ways[bare].count) },
}

var braceUseRule = braceUse.rule(Rule{
	About: "A branch without braces, where the habit is to write them.", Fix: "Add braces",
}, func(f *File, m mark, _ int, e evidence) string {
	return fmt.Sprintf("This %s has no braces. %d of your %d one-line branches have them.", f.Text.Slice(m.span()), e.count, e.total)
})

var branchBraces = tally()

// oneLineBranches marks the keyword of each.
var oneLineBranches = onNodes(syntax.Branching.With(syntax.ElseWord), func(s *Scanner, n syntax.Node) {
	body := branchOf(n)
	statement := body
	if body.Kind() == syntax.Block {
		statement = body.LoneStatement()
	}
	if !statement.In(syntax.Statements) || statement.Kind() == syntax.Variable || !statement.OnOneLine() || statement.IsElseIf() {
		return
	}
	s.note(n.FirstToken().Span(), oneIf(body != statement))
	if body != statement {
		s.noteFor(branchBraces, body.First().Span(), 1)
		s.noteFor(branchBraces, body.LastToken().Span(), 1)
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

// A brace's mark is one of the two ways, plus ofDeclaration if it opens a type or a method.
const (
	sameLine = iota
	nextLine
	ofDeclaration
)

var bracePlacement = &choice{
	id: "brace-placement", places: openingBraces, turn: moveBrace,
	ways: []way{
		sameLine: {"same-line", "puts opening braces at the end of the line", "Put opening braces at the end of the line", false},
		nextLine: {"next-line", "puts opening braces on their own line", "Put opening braces on their own line", false},
	},
	goes: func(value int64, way int) bool { return value&nextLine == int64(way) },
}

// isHabitOfItsKind reports whether the braces of declarations, or those of statements, steadily stand as a mark's does.
// BlueJ and the Linux kernel put the first kind on their own line, and the second not,
// so for that way two places are enough if none goes against them.
func isHabitOfItsKind(f *File, value int64) bool {
	var e evidence
	for other, count := range f.histogram(openingBraces).all() {
		e.total += count * oneIf(other&ofDeclaration == value&ofDeclaration)
		e.count += count * oneIf(other == value)
	}
	return e.steady() || (value == ofDeclaration+nextLine || value == sameLine) && e.count >= 2 && e.count == e.total
}

var bracePlacementRule = bracePlacement.rule(Rule{
	About: "An opening brace that stands where the file's others do not, " +
		"unless declarations have one habit and statements another.",
	Fix: "Move the brace",
}, func(f *File, m mark, way int, e evidence) string {
	if isHabitOfItsKind(f, m.value) {
		return ""
	}
	stands := [...]string{sameLine: "at the end of the line", nextLine: "on their own line"}[way]
	this := [...]string{sameLine: "starts a line", nextLine: "is on its header's line"}[way]
	return fmt.Sprintf("This brace %s. %d of your %d opening braces stand %s.", this, e.count, e.total, stands)
})

var withPlacedBrace = syntax.Members.Union(syntax.Compound).With(syntax.Catch, syntax.Finally)

var openingBraces = onNodes(syntax.Braced, func(s *Scanner, n syntax.Node) {
	brace, parent := n.First(), n.Parent()
	if brace.Kind() != syntax.OpenBrace || !parent.In(withPlacedBrace) {
		return
	}
	ownLine, m := !followsOnLine(brace), s.note(brace.Span(), ofDeclaration*oneIf(parent.In(syntax.Members)))
	if !ownLine {
		m.excused = n.OnOneLine() // many who put braces on their own line still write a short block on one
		return
	}
	header := n.Header()
	if parent.In(syntax.Members) && parent.Child(syntax.Name).Exists() {
		header = parent.Child(syntax.Name)
	}
	// After a wrapped header, a brace on its own line sets the body apart.
	m.value, m.excused = m.value|nextLine, brace.TokenBefore().Line() > header.Line() || n.OnOneLine()
})
