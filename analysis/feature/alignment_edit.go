package feature

import (
	"strings"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

var alignmentRestyles = []restyle{
	{Style{"alignment", "on", "Line up assignments and trailing comments"}, align},
	{Style{"alignment", "off", "Remove the padding that lines things up"}, unalign},
}

func unalign(e *Editor, f *File) (turns [][]source.Edit) {
	for _, p := range alignedOf[assignments:] {
		for m := range f.marks(p) {
			padding := e.spaceBefore(int(m.start))
			opensLine := padding.Start == e.tree.Text.LineStart(e.tree.Text.LineOf(padding.Start))
			if opensLine || !isPadded(e.text, padding.End) {
				continue
			}
			space := " "
			if strings.IndexByte(",[", e.text[m.start]) >= 0 {
				space = ""
			}
			turns = append(turns, []source.Edit{{Span: padding, Text: space}})
		}
	}
	return turns
}

// align lines up assignments first, because that moves the comments after them.
func align(e *Editor, _ *File) [][]source.Edit {
	var operators, comments []alignedToken
	for i := 2; i < e.tree.Len(); i++ {
		if n := e.tree.Node(i); n.IsStatement() || n.Kind() == syntax.Field {
			if operator := assignmentOf(n); operator.Exists() && n.OpensLine() && n.OnOneLine() && !n.IsBranch() {
				continues := assignmentOf(n.Prev()).Exists() && n.Prev().EndLine() == n.Line()-1
				operators = append(operators, alignedToken{operator.Span(), n.Line(), assignments, continues})
			}
		}
	}
	if turns := e.lineUp(operators); len(turns) > 0 {
		return turns
	}
	for _, c := range e.tree.Comments {
		if e.tree.IsLineComment(c) && isTrailing(e.tree, c) {
			comments = append(comments, alignedToken{c.Span, c.Line, trailingComments, true})
		}
	}
	return e.lineUp(comments)
}

// assignmentOf is the operator of a statement that assigns, or of a declaration that gives its first name a value.
func assignmentOf(n syntax.Node) syntax.Node {
	if n.Kind() == syntax.ExpressionStatement {
		return n.First().Child(syntax.Assign)
	}
	return n.Child(syntax.Declarator).Child(syntax.Assign)
}

// lineUp pads each run of tokens on consecutive lines to one column, unless it is in one already.
func (e *Editor) lineUp(tokens []alignedToken) (turns [][]source.Edit) {
	columnAt := func(t alignedToken, offset int) int { return width(e.text[e.tree.Lines[t.line].Start:offset]) }
	for len(tokens) > 0 {
		length := 1
		for length < len(tokens) && tokens[length].continues && tokens[length].line == tokens[length-1].line+1 {
			length++
		}
		run, target, ragged := tokens[:length], 0, false
		tokens = tokens[length:]
		firstColumn := columnAt(run[0], run[0].Start)
		for _, t := range run {
			target = max(target, columnAt(t, e.spaceBefore(t.Start).Start)+1)
			ragged = ragged || columnAt(t, t.Start) != firstColumn
		}
		if !ragged {
			continue
		}
		var edits []source.Edit
		for _, t := range run {
			if e.Overflowed() {
				return nil
			}
			padding := e.spaceBefore(t.Start)
			edits = append(edits, source.Edit{Span: padding, Text: e.write(strings.Repeat(" ", target-columnAt(t, padding.Start)))})
			if t.group == assignments && !syntax.IsSpace(e.text[t.End]) {
				edits = append(edits, insert(t.End, " "))
			}
		}
		turns = append(turns, edits)
	}
	return turns
}
