package syntax

import (
	"bytes"
	"slices"
	"sort"
	"sync"

	"github.com/traitlens/traitlens/analysis/source"
)

// Tree is parsed text. Its nodes lie in one array, in pre-order. Comments are kept apart,
// and a string is one token, so that every node is code.
type Tree struct {
	Text     *source.Text
	Lines    []Line
	Comments []Comment
	// Errors are the outermost spans that did not parse, and empty spans where a token is missing.
	Errors   []source.Span
	Balanced bool // if not, it went through error recovery

	nodes []node // the first stands for no node, and the second is the root
}

type node struct {
	start, end          int32
	line, endLine       int32
	parent, prev, after int32 // after is the index that follows the subtree
	kind                Kind
	symbol              uint16
}

// Line is what the tree knows about a line of its text.
type Line struct {
	Start, End int32 // without the line end
	Content    int32 // the first byte that is not white space; End on a blank line
	Code       bool  // a token starts or ends on it
	// InString and InComment say that it starts inside a text block or a comment.
	InString, InComment bool
}

// Blank reports whether the line holds only white space.
func (l Line) Blank() bool { return l.Content == l.End }

// Comment is a line comment or a block comment, without a line end after it.
type Comment struct {
	source.Span
	Line, EndLine int
}

var trees = sync.Pool{New: func() any { return new(Tree) }}

// Release lets the tree's memory serve another parse. Neither it nor its nodes are used afterwards.
func (t *Tree) Release() {
	t.Text = nil
	if len(t.nodes) <= hugeNodes {
		trees.Put(t)
	}
}

// Broken reports whether any of the text did not parse. That can be a rare legal form, and not a syntax error.
func (t *Tree) Broken() bool { return len(t.Errors) > 0 }

// newTree gives a tree of text with no nodes yet, in the memory of a released one.
func newTree(text *source.Text) *Tree {
	t := trees.Get().(*Tree)
	*t = Tree{Text: text, Lines: t.Lines, Comments: t.Comments[:0], nodes: t.nodes}
	t.readLines()
	return t
}

// flatten makes the nodes from a walk over the text's input, once that is restored.
func (t *Tree) flatten(visits []visit, in *input) {
	if t.Balanced = in.balanced; !t.Balanced {
		defer t.addErrorsAt(in.repaired())
	}
	t.nodes = append(WithRoom(t.nodes, len(visits)+1), node{}, node{
		end: int32(len(t.Text.Bytes())), endLine: int32(len(t.Lines) - 1), kind: Root,
	})
	kinds := kindOfSymbol()
	if int(visits[0].symbol) >= len(kinds) { // the root itself is the error
		t.addError(visits[0])
	}
	open, depth, prev := int32(1), int32(0), int32(0) // the innermost open node, its depth, and its last child
	line := int32(0)
	for i := 1; i < len(visits); i++ {
		v := visits[i]
		kind := Error
		if int(v.symbol) < len(kinds) {
			kind = kinds[v.symbol]
		}
		if kind == Error || v.start == v.end {
			t.addError(v)
		}
		if kind == String || v.start == v.end {
			for ; i+1 < len(visits) && visits[i+1].depth > v.depth; i++ {
				if inner := visits[i+1]; int(inner.symbol) >= len(kinds) || inner.start == inner.end {
					t.addError(inner)
				}
			}
		}
		if v.start == v.end {
			continue
		}
		line = t.lineFrom(line, v.start)
		if kind == comment {
			t.addComment(v, line)
			continue
		}
		for ; depth >= v.depth; depth-- {
			prev, open = open, t.close(open)
		}
		t.nodes = append(t.nodes, node{start: v.start, end: v.end, line: line, parent: open, prev: prev, kind: kind, symbol: v.symbol})
		open, depth, prev = int32(len(t.nodes)-1), v.depth, 0
	}
	for open > 1 {
		open = t.close(open)
	}
	t.nodes[1].after = int32(len(t.nodes))
}

// close finishes a node once its subtree has been added, and gives its parent.
func (t *Tree) close(index int32) int32 {
	n, last := &t.nodes[index], &t.nodes[len(t.nodes)-1]
	n.after = int32(len(t.nodes))
	if n != last {
		// A node ends with its last token, although the grammar can stretch it to one that is missing.
		n.end, n.endLine = last.end, last.endLine
		return n.parent
	}
	t.placeToken(n)
	return n.parent
}

// placeToken finds the line on which a token ends, and tells its lines of it.
func (t *Tree) placeToken(n *node) {
	n.endLine = t.lineFrom(n.line, n.end-1)
	t.Lines[n.line].Code, t.Lines[n.endLine].Code = true, true
	for line := n.line + 1; line <= n.endLine; line++ {
		t.Lines[line].InString = true
	}
}

// lineFrom finds the line of an offset, which is no earlier than a known line.
func (t *Tree) lineFrom(line, offset int32) int32 {
	for int(line)+1 < len(t.Lines) && t.Lines[line+1].Start <= offset {
		line++
	}
	return line
}

func (t *Tree) addError(v visit) {
	if n := len(t.Errors); n == 0 || int(v.end) > t.Errors[n-1].End {
		t.Errors = append(t.Errors, source.Span{Start: int(v.start), End: int(v.end)})
	}
}

// addErrorsAt also records the repairs that left no missing token: those in strings and comments, and blanked closers.
func (t *Tree) addErrorsAt(offsets []int) {
	all := t.Errors
	for _, offset := range offsets {
		all = append(all, source.Span{Start: offset, End: offset})
	}
	slices.SortStableFunc(all, func(a, b source.Span) int { return a.Start - b.Start })
	t.Errors = nil
	for _, e := range all {
		t.addError(visit{start: int32(e.Start), end: int32(e.End)})
	}
}

func (t *Tree) addComment(v visit, line int32) {
	endLine := t.lineFrom(line, v.end-1)
	span := source.Span{Start: int(v.start), End: int(min(v.end, t.Lines[endLine].End))}
	t.Comments = append(t.Comments, Comment{span, int(line), int(endLine)})
	for line++; line <= endLine; line++ {
		t.Lines[line].InComment = true
	}
}

func (t *Tree) readLines() {
	text := t.Text.Bytes()
	t.Lines = WithRoom(t.Lines, t.Text.Lines())
	for i := range t.Text.Lines() {
		span := t.Text.Line(i)
		content := span.Start
		for content < span.End && IsSpace(text[content]) {
			content++
		}
		t.Lines = append(t.Lines, Line{Start: int32(span.Start), End: int32(span.End), Content: int32(content)})
	}
}

// IsSpace reports whether a byte is white space within a line.
func IsSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\f' }

// Indent is the white space with which a line starts.
func (t *Tree) Indent(line int) []byte {
	return t.Text.Bytes()[t.Lines[line].Start:t.Lines[line].Content]
}

// CommentsIn gives the comments that start in a span.
func (t *Tree) CommentsIn(span source.Span) []Comment {
	from := func(offset int) int {
		return sort.Search(len(t.Comments), func(i int) bool { return t.Comments[i].Start >= offset })
	}
	return t.Comments[from(span.Start):from(span.End)]
}

// IsLineComment reports whether a comment starts with two slashes.
func (t *Tree) IsLineComment(c Comment) bool {
	return bytes.HasPrefix(t.Text.Slice(c.Span), []byte("//"))
}

// ErrorsIn gives the parts of the errors that lie in a span, or at its end.
func (t *Tree) ErrorsIn(span source.Span) []source.Span {
	first, _ := slices.BinarySearchFunc(t.Errors, span.Start+1, func(e source.Span, at int) int { return e.End - at })
	var found []source.Span
	for _, e := range t.Errors[first:] {
		if e.Start > span.End || e.Start == span.End && e.End > e.Start {
			break
		}
		found = append(found, source.Span{Start: max(e.Start, span.Start), End: min(e.End, span.End)})
	}
	return found
}
