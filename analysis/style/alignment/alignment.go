// Package alignment finds tokens that are lined up with those of neighbouring lines.
package alignment

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Topic is alignment.
var Topic = &measure.Topic{
	Heading:    "Lines and spacing",
	Rationales: rationales,
	Features:   features,
	Rules:      []*measure.Rule{rule},
	Restyles:   []*measure.Restyle{on, off},
	Hovers: []measure.Hover{
		{Places: alignedOf[assignments], Feature: alignedAssignments, Precedence: measure.Unusual},
		{Places: alignedOf[trailingComments], Feature: alignedComments, Precedence: measure.Unusual},
		{Places: alignedOf[brackets], Feature: alignedBrackets, Precedence: measure.Unusual},
		{Places: alignedOf[punctuation], Feature: alignedPunctuation, Precedence: measure.Unusual},
	},
	Probes:      []*measure.Probe{runs},
	TiesToAbove: alignedWithAbove,
}

const (
	alignedRun = " that are lined up with the line above or below, over the code lines. A run counts when at least " +
		"one of its lines was padded to get there, with a tab or more than one space."
	alignedNotes = "The paper aligns four groups of characters and does not name them, so these four are ours. " +
		"Tab stops are four columns apart, and a token that opens its line counts only if it is a dot."
)

var features = []*measure.Feature{
	alignedAssignments,
	alignedComments,
	alignedBrackets,
	alignedPunctuation,
}

var alignedAssignments = &measure.Feature{
	ID: "aligned-assignments", Title: "aligned assignments", Unit: measure.PerLine, Source: measure.Biel,
	More: "aligned assignments", Less: "few aligned assignments",
	About: "Lines with assignment operators" + alignedRun, Notes: alignedNotes,
	Example:   "int rows    = 3;\nint columns = 12;       // 2 lines",
	Statistic: aligned(assignments),
}

var alignedComments = &measure.Feature{
	ID: "aligned-comments", Title: "aligned comments", Unit: measure.PerLine, Source: measure.Biel,
	More: "aligned comments", Less: "few aligned comments",
	About: "Lines with trailing comments" + alignedRun, Notes: alignedNotes,
	Example:   "int rows;               // these are\nint columns;            // 2 lines",
	Statistic: aligned(trailingComments),
}

var alignedBrackets = &measure.Feature{
	ID: "aligned-brackets", Title: "aligned brackets", Unit: measure.PerLine, Source: measure.Biel,
	More: "aligned brackets", Less: "few aligned brackets",
	About: "Lines with `(`, `[` or `{`" + alignedRun, Notes: alignedNotes,
	Example:   "int x()    { return x; }\nint size() { return size; }  // 2 lines",
	Statistic: aligned(brackets),
}

var alignedPunctuation = &measure.Feature{
	ID: "aligned-punctuation", Title: "aligned punctuation", Unit: measure.PerLine, Source: measure.Biel,
	More: "aligned punctuation", Less: "little aligned punctuation",
	About: "Lines with `,`, `.`, `:`, `?` or `->`" + alignedRun, Notes: alignedNotes,
	Example:   "names.stream()\n     .count();          // 2 lines",
	Statistic: aligned(punctuation),
}

func aligned(g group) measure.Statistic {
	m := measure.RateOf(alignedOf[g])
	m.Counted = nil
	return m
}

type group uint8

const (
	noGroup group = iota
	assignments
	trailingComments
	brackets
	punctuation
)

var groupOfKind = [syntax.Kinds]group{
	syntax.Assign:    assignments,
	syntax.OpenParen: brackets, syntax.OpenBracket: brackets, syntax.OpenBrace: brackets,
	syntax.Comma: punctuation, syntax.Dot: punctuation, syntax.Colon: punctuation,
	syntax.Question: punctuation, syntax.Arrow: punctuation,
}

// alignedOf marks each aligned token. The first of a group on its line has the value 1, and the others 0.
var alignedOf = [...]*measure.Probe{assignments: new(measure.Probe), trailingComments: new(measure.Probe), brackets: new(measure.Probe), punctuation: new(measure.Probe)}

var runs = &measure.Probe{Segment: func(s *measure.Scanner) {
	var lastLine [len(alignedOf)]int
	for _, token := range alignedFrom(s, s.Span.Start) {
		if token.Start >= s.Span.End {
			break
		}
		if !s.LeftOut(token.line) {
			s.MarkFor(alignedOf[token.group], token.Span, measure.OneIf(lastLine[token.group] != token.line+1))
			lastLine[token.group] = token.line + 1
		}
	}
}}

type alignedToken struct {
	source.Span
	line      int
	group     group
	continues bool // the run comes from the line above
}

var tokensOfTree = &measure.Cached[[]alignedToken]{Compute: alignedTokens}

func alignedFrom(s *measure.Scanner, offset int) []alignedToken {
	tokens := tokensOfTree.In(s)
	i, _ := slices.BinarySearchFunc(tokens, offset, func(t alignedToken, at int) int { return t.Start - at })
	return tokens[i:]
}

// alignedWithAbove reports whether an alignment run leads from the line above into a line.
func alignedWithAbove(s *measure.Scanner, line int) bool {
	for _, token := range alignedFrom(s, s.Tree.Text.LineStart(line)) {
		if token.line > line || token.continues {
			return token.line == line
		}
	}
	return false
}

// alignedTokens gives the tokens of all runs in text order. Padding is rare, so runs are grown from it.
func alignedTokens(tree *syntax.Tree) []alignedToken {
	var found []alignedToken
	seen := map[int]bool{}
	grow := func(line, offset int) {
		start := int(tree.Lines[line].Start)
		if !IsPadded(tree.Text.Bytes(), offset) || offset-start > source.AlignedWithin || seen[offset] {
			return
		}
		column := source.Width(tree.Text.Bytes()[start:offset])
		g := tokenAtColumn(tree, line, column).group
		for g != noGroup && line > 0 && tokenAtColumn(tree, line-1, column).group == g {
			line--
		}
		run := len(found)
		for ; g != noGroup && line < len(tree.Lines); line++ {
			token := tokenAtColumn(tree, line, column)
			if token.group != g {
				break
			}
			token.continues, seen[token.Start] = len(found) > run, true
			found = append(found, token)
		}
		if len(found) == run+1 {
			found = found[:run]
		}
	}
	for i := 2; i < tree.Len(); i++ {
		if n := tree.Node(i); groupOfKind[n.Kind()] != noGroup && alignable(n) {
			grow(n.Line(), n.Start())
		}
	}
	for _, c := range tree.Comments {
		if isTrailing(tree, c) {
			grow(c.Line, c.Start)
		}
	}
	slices.SortFunc(found, func(a, b alignedToken) int { return cmp.Compare(a.Start, b.Start) })
	return found
}

func alignable(n syntax.Node) bool { return n.Kind() == syntax.Dot || !n.OpensLine() }

// IsPadded reports whether a tab or several spaces come before an offset.
func IsPadded(text []byte, offset int) bool {
	return offset > 1 && (text[offset-1] == '\t' || text[offset-1] == ' ' && syntax.IsSpace(text[offset-2]))
}

// isTrailing reports whether code comes before a comment on its line.
func isTrailing(tree *syntax.Tree, c syntax.Comment) bool {
	if line := tree.Lines[c.Line]; !line.Code || int(line.Content) == c.Start {
		return false
	}
	before := tree.Node(tree.IndexFrom(c.Start) - 1)
	return before.IsToken() && before.EndLine() == c.Line
}

// tokenAtColumn is the token or trailing comment that starts in a column. Where there is none, it has no group.
func tokenAtColumn(tree *syntax.Tree, line, column int) alignedToken {
	text, offset, end, at := tree.Text.Bytes(), int(tree.Lines[line].Start), int(tree.Lines[line].End), 0
	for ; offset < end && (at < column || !utf8.RuneStart(text[offset])); offset++ {
		at = source.Advance(at, text[offset])
	}
	if at != column || offset == end || offset-int(tree.Lines[line].Start) > source.AlignedWithin {
		return alignedToken{}
	}
	if c := tree.CommentsIn(source.Span{Start: offset, End: offset + 1}); len(c) > 0 && isTrailing(tree, c[0]) {
		return alignedToken{Span: source.Span{Start: offset, End: offset + len("//")}, line: line, group: trailingComments}
	}
	if n := tree.NodeFrom(offset).FirstToken(); n.Exists() && n.Start() == offset && alignable(n) {
		return alignedToken{Span: n.Span(), line: line, group: groupOfKind[n.Kind()]}
	}
	return alignedToken{}
}
