package analysis

import (
	"slices"
	"strings"
	"sync"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// A segment is some whole lines that can be parsed by themselves: a member with its comments,
// a run of one-line members, a type's header or its end, or the blank lines between them.
type segment struct {
	measure.Part
	length int
	// before and after stand in for the types round it.
	before, after string
	state         state
	edits         []source.Edit // those since it was observed, at offsets within it
}

// state says how far a segment's observation can be trusted.
type state uint8

const (
	clean state = iota
	// The observation is of what parsed.
	hasErrors
	unbalanced
	// The observation is of an earlier text, because an error hides too much of this one.
	outdated
)

// huge reports whether the segment's tree and marks can take tens of megabytes.
func (s *segment) huge() bool { return s.length > 256<<10 }

// hugeSegments lets one be parsed at a time, as a key beside a reparse would double the peak memory.
var hugeSegments sync.Mutex

func (s *segment) span() source.Span { return source.Span{Start: s.Offset, End: s.Offset + s.length} }

func appendParts(parts []measure.Part, segments []segment) []measure.Part {
	parts = slices.Grow(parts, len(segments))
	for i := range segments {
		parts = append(parts, segments[i].Part)
	}
	return parts
}

// wrapped is the segment's text as a program of its own. The text starts at len(s.before).
func (s *segment) wrapped(text *source.Text) []byte {
	return slices.Concat([]byte(s.before), text.Slice(s.span()), []byte(s.after))
}

// observe takes the observation from a scanner's tree, in which the segment's text starts at an offset.
func (s *segment) observe(scanner *measure.Scanner, offset int) {
	span := source.Span{Start: offset, End: offset + s.length}
	s.Observation, s.state, s.edits = scanner.Observe(span), stateOf(scanner.Tree, span), nil
}

func totalsOf(segments []segment) *measure.Totals {
	totals := style.Catalogue.NewTotals()
	for _, s := range segments {
		totals.Add(s.Observation)
	}
	return totals
}

func stateOf(tree *syntax.Tree, span source.Span) state {
	switch {
	case !tree.Balanced:
		return unbalanced
	case len(tree.ErrorsIn(span)) > 0:
		return hasErrors
	default:
		return clean
	}
}

const (
	// A run of one-line members is cut after this many lines, so that a keystroke in a long table stays cheap.
	longestRun = 64
	// Types that lie deeper stay in one segment.
	deepestCut = 8
)

// cutter cuts one segment, whose wrapped text has been parsed, into as many as it can.
type cutter struct {
	tree    *syntax.Tree
	scanner *measure.Scanner
	whole   segment
	// firstLine and lastLine are the lines of the tree on which the whole and the latest piece start.
	firstLine, lastLine int
	pieces              []segment
}

// cut gives the pieces, which are yet to be observed.
func cut(whole segment, tree *syntax.Tree, scanner *measure.Scanner) []segment {
	first := tree.Text.LineOf(len(whole.before))
	c := cutter{tree: tree, scanner: scanner, whole: whole, firstLine: first, lastLine: first, pieces: append(make([]segment, 0, 1+len(tree.Lines)/8), whole)}
	c.among(tree.Root(), "", 0)
	return c.pieces
}

// among cuts between the children of a list that lies in depth types, which before opens.
func (c *cutter) among(list syntax.Node, before string, depth int) {
	for member := range list.Children() {
		if body := member.Child(syntax.TypeBody); member.In(syntax.Types) && body.First().Kind() == syntax.OpenBrace &&
			depth < deepestCut && !measure.IsGeneratedMember(member) { // its members could not tell that they are generated
			inner := before + c.opening(member, body)
			if member.Kind() == syntax.Enum {
				body = body.Child(syntax.EnumMembers) // the constants stay with the header
			}
			c.among(body, inner, depth+1)
		}
		if member.Kind() != syntax.CloseBrace {
			c.after(member, before, depth)
		}
	}
}

var typeHeaders = map[syntax.Kind]string{
	syntax.Class: "class C", syntax.Interface: "interface C", syntax.Enum: "enum C",
	syntax.Record: "record C()", syntax.AnnotationType: "@interface C",
}

// opening keeps what members depend on: the kind of type, and the indentation of its header and its brace.
func (c *cutter) opening(declaration, body syntax.Node) string {
	brace := "{\n"
	if declaration.Kind() == syntax.Enum {
		brace = "{;\n"
	}
	return string(c.tree.Indent(declaration.Line())) + typeHeaders[declaration.Kind()] + "\n" + string(c.tree.Indent(body.Line())) + brace
}

// after cuts below a member and again below the blank lines that follow, where nothing reaches across.
func (c *cutter) after(member syntax.Node, before string, depth int) {
	lines, line, next := c.tree.Lines, member.EndLine()+1, member.TokenAfter()
	if line >= len(lines) || lines[line].InComment || next.Exists() && next.Line() < line {
		return
	}
	inRun := member.OnOneLine() && member.Next().OnOneLine() && next.Line() == line && line-c.lastLine < longestRun
	if inRun || !c.scanner.MayCutAbove(line) {
		return
	}
	c.at(line, before, depth)
	for line+1 < len(lines) && lines[line].Blank() {
		line++
	}
	c.at(line, before, depth)
}

func (c *cutter) at(line int, before string, depth int) {
	start := int(c.tree.Lines[line].Start)
	offset := c.whole.Offset + start - len(c.whole.before)
	last := &c.pieces[len(c.pieces)-1]
	if offset <= last.Offset || offset >= c.whole.span().End || len(c.tree.ErrorsIn(source.Span{Start: start - 1, End: start})) > 0 {
		return
	}
	piece := segment{
		Part:   measure.Part{Offset: offset, Line: c.whole.Line + line - c.firstLine},
		length: last.span().End - offset, before: before, after: last.after,
	}
	last.length, last.after = offset-last.Offset, closings[:2*depth]
	c.pieces, c.lastLine = append(c.pieces, piece), line
}

var closings = strings.Repeat("\n}", deepestCut)
