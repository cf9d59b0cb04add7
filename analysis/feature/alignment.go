package feature

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

const (
	alignedRun = " that are lined up with the line above or below, over the code lines. A run counts when at least " +
		"one of its lines was padded to get there, with a tab or more than one space."
	alignedGap = "The paper aligns four groups of characters and does not name them, so these four are ours. " +
		"Tab stops are four columns apart, and a token that opens its line counts only if it is a dot."
)

var alignmentFeatures = []*Feature{
	{
		ID: "aligned-assignments", Title: "aligned assignments", Unit: PerLine, Source: Biel,
		More: "aligned assignments", Less: "few aligned assignments",
		About: "Lines with assignment operators" + alignedRun, Gap: alignedGap,
		Example: "int rows    = 3;\nint columns = 12;       // 2 lines",
		measure: aligned(assignments),
	},
	{
		ID: "aligned-comments", Title: "aligned comments", Unit: PerLine, Source: Biel,
		More: "aligned comments", Less: "few aligned comments",
		About: "Lines with trailing comments" + alignedRun, Gap: alignedGap,
		Example: "int rows;               // these are\nint columns;            // 2 lines",
		measure: aligned(trailingComments),
	},
	{
		ID: "aligned-brackets", Title: "aligned brackets", Unit: PerLine, Source: Biel,
		More: "aligned brackets", Less: "few aligned brackets",
		About: "Lines with `(`, `[` or `{`" + alignedRun, Gap: alignedGap,
		Example: "int x()    { return x; }\nint size() { return size; }  // 2 lines",
		measure: aligned(brackets),
	},
	{
		ID: "aligned-punctuation", Title: "aligned punctuation", Unit: PerLine, Source: Biel,
		More: "aligned punctuation", Less: "little aligned punctuation",
		About: "Lines with `,`, `.`, `:`, `?` or `->`" + alignedRun, Gap: alignedGap,
		Example: "names.stream()\n     .count();          // 2 lines",
		measure: aligned(punctuation),
	},
}

func aligned(g group) measure {
	m := perCodeLine(alignedOf[g])
	m.counted = nil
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
var alignedOf = [...]*probe{assignments: tally(), trailingComments: tally(), brackets: tally(), punctuation: tally()}

var _ = newProbe(probe{once: func(s *Scanner) {
	var lastLine [len(alignedOf)]int
	for _, token := range s.alignedFrom(s.span.Start) {
		if token.Start >= s.span.End {
			break
		}
		if !s.leftOut[token.line] {
			s.noteFor(alignedOf[token.group], token.Span, oneIf(lastLine[token.group] != token.line+1))
			lastLine[token.group] = token.line + 1
		}
	}
}})

type alignedToken struct {
	source.Span
	line      int
	group     group
	continues bool // the run comes from the line above
}

func (s *Scanner) alignedFrom(offset int) []alignedToken {
	i, _ := slices.BinarySearchFunc(s.aligned, offset, func(t alignedToken, at int) int { return t.Start - at })
	return s.aligned[i:]
}

// AlignedWithAbove reports whether an alignment run leads from the line above into a line.
func (s *Scanner) AlignedWithAbove(line int) bool {
	for _, token := range s.alignedFrom(s.tree.Text.LineStart(line)) {
		if token.line > line || token.continues {
			return token.line == line
		}
	}
	return false
}

// Nobody lines things up further to the right, and the bound keeps the work on one huge line small.
const alignedWithin = 400 // bytes

// alignedTokens gives the tokens of all runs in text order. Padding is rare, so runs are grown from it.
func alignedTokens(tree *syntax.Tree) []alignedToken {
	var found []alignedToken
	seen := map[int]bool{}
	grow := func(line, offset int) {
		start := int(tree.Lines[line].Start)
		if !isPadded(tree.Text.Bytes(), offset) || offset-start > alignedWithin || seen[offset] {
			return
		}
		column := width(tree.Text.Bytes()[start:offset])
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

func isPadded(text []byte, offset int) bool {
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
		at = advance(at, text[offset])
	}
	if at != column || offset == end || offset-int(tree.Lines[line].Start) > alignedWithin {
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

const tabStop = 4

// advance is the column after one more byte.
func advance(column int, c byte) int {
	if c == '\t' {
		return column + tabStop - column%tabStop
	}
	return column + oneIf(utf8.RuneStart(c))
}

// width is the number of columns that the start of a line takes.
func width(text []byte) (column int) {
	for _, c := range text {
		column = advance(column, c)
	}
	return column
}
