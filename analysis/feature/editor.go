package feature

import (
	"strings"
	"sync"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Editor makes edits to parsed text that fit its author's habits and its line ends.
type Editor struct {
	tree   *syntax.Tree
	text   []byte
	file   *File
	habits *Digest
	eol    string
	scopes func() []scope
	// written counts the white space in the edits so far. All else in them is in proportion to the text.
	written int
}

// NewEditor edits a tree, which is all or part of a file.
func NewEditor(tree *syntax.Tree, file *File) *Editor {
	scopes := sync.OnceValue(func() []scope { return scopesOf(tree, nil) })
	return &Editor{tree, tree.Text.Bytes(), file, file.digest, file.Text.LineEnd(), scopes, 0}
}

// Overflowed reports whether the edits so far would by themselves be over the size limit.
// The editor then stops short, and its edits must not be used.
func (e *Editor) Overflowed() bool { return e.written > syntax.MaxBytes }

// write counts white space that goes into an edit. One long line can call for as much on thousands of others.
func (e *Editor) write(space string) string {
	e.written += len(space)
	return space
}

func (e *Editor) newLine(indent string) string { return e.write(e.eol + indent) }

// leads gives the way in which a habit leans.
func (e *Editor) leads(id string) string {
	for _, h := range e.habits.Habits {
		if h.ID == id && h.Count > 0 {
			return h.Way
		}
	}
	return ""
}

// unit is one level of indentation.
func (e *Editor) unit() string {
	switch way := e.leads("indentation"); way {
	case "":
		return "    "
	case "tab":
		return "\t"
	default:
		return strings.Repeat(" ", int(way[0]-'0'))
	}
}

// deeper adds levels to an indentation. Tabs go before the spaces that line something up.
func deeper(indent, levels string) string {
	if levels[0] == '\t' {
		return levels + indent
	}
	return indent + levels
}

const precedentWithin = 400 // nodes

// precedent is the nearest node to n in its member that matches. It shows the author's way where no habit is measured.
func (e *Editor) precedent(n syntax.Node, matches func(syntax.Node) bool) syntax.Node {
	member := n
	for !member.In(syntax.Members) && member.Parent().Exists() {
		member = member.Parent()
	}
	for distance := 1; distance <= precedentWithin && !member.In(syntax.Types); distance++ {
		for _, i := range [...]int{n.Index() - distance, n.Index() + distance} {
			if member.Index() < i && i < member.After() && matches(e.tree.Node(i)) {
				return e.tree.Node(i)
			}
		}
	}
	return e.tree.Node(0)
}

func (e *Editor) indentOf(n syntax.Node) string { return string(e.tree.Indent(n.Line())) }

// spaceBefore is the white space that ends at an offset, within its line.
func (e *Editor) spaceBefore(offset int) source.Span {
	start := offset
	for start > 0 && syntax.IsSpace(e.text[start-1]) {
		start--
	}
	return source.Span{Start: start, End: offset}
}

// spaceAfter is the white space that starts at an offset, within its line.
func (e *Editor) spaceAfter(offset int) source.Span {
	end := offset
	for end < len(e.text) && syntax.IsSpace(e.text[end]) {
		end++
	}
	return source.Span{Start: offset, End: end}
}

func insert(offset int, text string) source.Edit { return source.Replace(offset, offset, text) }

// breakBefore moves a node to a new line.
func (e *Editor) breakBefore(n syntax.Node, indent string) source.Edit {
	return source.Edit{Span: e.spaceBefore(n.Start()), Text: e.newLine(indent)}
}

// followsOnLine reports whether a token comes before a node on its line.
func followsOnLine(n syntax.Node) bool {
	before := n.TokenBefore()
	return before.Exists() && before.EndLine() == n.Line()
}

func (e *Editor) commentsBetween(first, second syntax.Node) []syntax.Comment {
	return e.tree.CommentsIn(source.Span{Start: first.End(), End: second.Start()})
}

// remove deletes a span with the space that it leaves, and its lines if nothing else is on them.
func (e *Editor) remove(span source.Span) source.Edit {
	first, last := e.tree.Text.LineOf(span.Start), e.tree.Text.LineOf(span.End)
	before, after := e.spaceBefore(span.Start), e.spaceAfter(span.End)
	opens, closes := before.Start == int(e.tree.Lines[first].Start), after.End == int(e.tree.Lines[last].End)
	switch {
	case opens && closes:
		return source.Replace(before.Start, e.tree.Text.LineStart(last+1), "")
	case opens:
		return source.Replace(span.Start, after.End, "")
	case closes:
		return source.Replace(before.Start, after.End, "")
	}
	// What is left must not run together into one token.
	left, right := e.text[before.Start-1], e.text[after.End]
	if strings.IndexByte("([", left) >= 0 || strings.IndexByte(")],;", right) >= 0 {
		return source.Replace(before.Start, after.End, "")
	}
	return source.Replace(before.Start, after.End, " ")
}
