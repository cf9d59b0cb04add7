package measure

import (
	"strings"
	"sync"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Editor makes edits to parsed text that fit its author's habits and its line ends.
type Editor struct {
	Tree *syntax.Tree
	Text []byte // the tree's
	File *File  // whose habits the edits follow
	// Around overrules the file's habits with a course's, and stands in where the file has none.
	Around Surroundings

	lineEnd string
	scopes  func() []Scope
	// written counts the white space in the edits so far. All else in them is in proportion to the text.
	written int
}

// NewEditor edits a tree, which is all or part of a file.
func NewEditor(tree *syntax.Tree, file *File) *Editor {
	scopes := sync.OnceValue(func() []Scope { return scopesOf(tree, nil) })
	return &Editor{tree, tree.Text.Bytes(), file, Surroundings{}, file.Text.LineEnd(), scopes, 0}
}

// Norm gives the habit that new code with a mark's value would be held to. Without one it is the file's majority.
func (e *Editor) Norm(h *Habit, value int64) Norm {
	own, known := h.ownNorm(e.File, e.Around.Style, value)
	if !known {
		if norm, known := e.Around.Norm(h, value); known {
			return norm
		}
	}
	return own
}

// Overflowed reports whether the edits so far would by themselves be over the size limit.
// The editor then stops short, and its edits must not be used.
func (e *Editor) Overflowed() bool { return e.written > syntax.MaxBytes }

// Write counts white space that goes into an edit. One long line can call for as much on thousands of others.
func (e *Editor) Write(space string) string {
	e.written += len(space)
	return space
}

// NewLine is a line end and an indentation.
func (e *Editor) NewLine(indent string) string { return e.Write(e.lineEnd + indent) }

// Try works out edits that will not be made. Their white space counts only if it cuts the trial short.
func (e *Editor) Try(edit func(*Editor) []source.Edit) []source.Edit {
	trial := *e
	trial.written = 0
	edits := edit(&trial)
	if trial.Overflowed() {
		e.written += trial.written
	}
	return edits
}

// Scope gives a node's.
func (e *Editor) Scope(n syntax.Node) Scope { return e.scopes()[n.Index()] }

const precedentWithin = 400 // nodes

// Precedent is the nearest node to n in its member that matches. It shows the author's variant where no habit is measured.
func (e *Editor) Precedent(n syntax.Node, matches func(syntax.Node) bool) syntax.Node {
	member := n
	if n.IsToken() {
		member = n.Parent()
	}
	member = e.Tree.Node(max(int(e.Scope(member).member), e.Tree.Root().Index()))
	for distance := 1; distance <= precedentWithin && !member.In(syntax.Types); distance++ {
		for _, i := range [...]int{n.Index() - distance, n.Index() + distance} {
			if member.Index() < i && i < member.After() && matches(e.Tree.Node(i)) {
				return e.Tree.Node(i)
			}
		}
	}
	return e.Tree.Node(0)
}

// IndentOf is the indentation of the line on which a node starts.
func (e *Editor) IndentOf(n syntax.Node) string { return e.Indent(n.Line()) }

const someSpaces = "                                        "

// Indent is the white space with which a line starts. A restyle asks for it several times a line, so it is seldom a copy.
func (e *Editor) Indent(line int) string {
	indent := e.Tree.Indent(line)
	if spaces := someSpaces[:min(len(indent), len(someSpaces))]; string(indent) == spaces {
		return spaces
	}
	return string(indent)
}

// SpaceBefore is the white space that ends at an offset, within its line.
func (e *Editor) SpaceBefore(offset int) source.Span {
	start := offset
	for start > 0 && syntax.IsSpace(e.Text[start-1]) {
		start--
	}
	return source.Span{Start: start, End: offset}
}

// SpaceAfter is the white space that starts at an offset, within its line.
func (e *Editor) SpaceAfter(offset int) source.Span {
	end := offset
	for end < len(e.Text) && syntax.IsSpace(e.Text[end]) {
		end++
	}
	return source.Span{Start: offset, End: end}
}

// BreakBefore moves a node to a new line.
func (e *Editor) BreakBefore(n syntax.Node, indent string) source.Edit {
	return source.Edit{Span: e.SpaceBefore(n.Start()), Text: e.NewLine(indent)}
}

// CommentsBetween gives the comments after one node and before another.
func (e *Editor) CommentsBetween(first, second syntax.Node) []syntax.Comment {
	return e.Tree.CommentsIn(source.Span{Start: first.End(), End: second.Start()})
}

// Remove deletes a span with the space that it leaves, and its lines if nothing else is on them.
func (e *Editor) Remove(span source.Span) source.Edit {
	first, last := e.Tree.Text.LineOf(span.Start), e.Tree.Text.LineOf(span.End)
	before, after := e.SpaceBefore(span.Start), e.SpaceAfter(span.End)
	opens, closes := before.Start == int(e.Tree.Lines[first].Start), after.End == int(e.Tree.Lines[last].End)
	switch {
	case opens && closes:
		return source.Replace(before.Start, e.Tree.Text.LineStart(last+1), "")
	case opens:
		return source.Replace(span.Start, after.End, "")
	case closes:
		return source.Replace(before.Start, after.End, "")
	}
	// What is left must not run together into one token.
	left, right := e.Text[before.Start-1], e.Text[after.End]
	if strings.IndexByte("([", left) >= 0 || strings.IndexByte(")],;", right) >= 0 {
		return source.Replace(before.Start, after.End, "")
	}
	return source.Replace(before.Start, after.End, " ")
}
