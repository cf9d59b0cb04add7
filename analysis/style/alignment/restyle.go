package alignment

import (
	"errors"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

var (
	on  = &measure.Restyle{Habit: "alignment", Variant: "on", Title: "Line up assignments and trailing comments", Fixes: align, Conflict: needsSpaces}
	off = &measure.Restyle{Habit: "alignment", Variant: "off", Title: "Remove the padding that lines things up", Fixes: unalign}
)

func needsSpaces(course measure.Style) error {
	if course.Variant("operator-spacing") == "tight" {
		return errors.New(`lining up puts spaces round =, which operator-spacing = "tight" rules out`)
	}
	return nil
}

var rule = measure.CourseRule(measure.Rule{
	ID: "alignment", About: "Code that is lined up, or is not, where a course's style says otherwise.",
	Feature: alignedAssignments, Fix: "Change the padding",
}, map[*measure.Restyle]string{
	on:  "This is not lined up with its neighbours. " + measure.CourseStyle + "lines up assignments and trailing comments.",
	off: "This is padded to line it up. " + measure.CourseStyle + "has no such padding.",
})

func unalign(e *measure.Editor) (fixes [][]source.Edit) {
	for _, p := range alignedOf[assignments:] {
		for m := range e.File.Marks(p) {
			padding := e.SpaceBefore(m.Span().Start)
			opensLine := padding.Start == e.Tree.Text.LineStart(e.Tree.Text.LineOf(padding.Start))
			if opensLine || !IsPadded(e.Text, padding.End) {
				continue
			}
			space := " "
			if strings.IndexByte(",[", e.Text[m.Span().Start]) >= 0 {
				space = ""
			}
			fixes = append(fixes, []source.Edit{{Span: padding, Text: space}})
		}
	}
	return fixes
}

// align lines up assignments first, because that moves the comments after them.
func align(e *measure.Editor) [][]source.Edit {
	var operators, comments []alignedToken
	for i := 2; i < e.Tree.Len(); i++ {
		if n := e.Tree.Node(i); n.IsStatement() || n.Kind() == syntax.Field {
			if operator := assignmentOf(n); operator.Exists() && n.OpensLine() && n.OnOneLine() && !n.IsBranch() {
				continues := assignmentOf(n.Prev()).Exists() && n.Prev().EndLine() == n.Line()-1
				operators = append(operators, alignedToken{operator.Span(), n.Line(), assignments, continues})
			}
		}
	}
	if fixes := lineUp(e, operators); len(fixes) > 0 {
		return fixes
	}
	for _, c := range e.Tree.Comments {
		if e.Tree.IsLineComment(c) && isTrailing(e.Tree, c) {
			comments = append(comments, alignedToken{c.Span, c.Line, trailingComments, true})
		}
	}
	return lineUp(e, comments)
}

// assignmentOf is the operator of a statement that assigns, or of a declaration that gives its first name a value.
func assignmentOf(n syntax.Node) syntax.Node {
	if n.Kind() == syntax.ExpressionStatement {
		return n.First().Child(syntax.Assign)
	}
	return n.Child(syntax.Declarator).Child(syntax.Assign)
}

// lineUp pads each run of tokens on consecutive lines to one column, unless it is in one already.
func lineUp(e *measure.Editor, tokens []alignedToken) (fixes [][]source.Edit) {
	columnAt := func(t alignedToken, offset int) int { return source.Width(e.Text[e.Tree.Lines[t.line].Start:offset]) }
	for len(tokens) > 0 {
		length := 1
		for length < len(tokens) && tokens[length].continues && tokens[length].line == tokens[length-1].line+1 {
			length++
		}
		run, target, ragged := tokens[:length], 0, false
		tokens = tokens[length:]
		firstColumn := columnAt(run[0], run[0].Start)
		for _, t := range run {
			target = max(target, columnAt(t, e.SpaceBefore(t.Start).Start)+1)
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
			padding := e.SpaceBefore(t.Start)
			edits = append(edits, source.Edit{Span: padding, Text: e.Write(strings.Repeat(" ", target-columnAt(t, padding.Start)))})
			if t.group == assignments && !syntax.IsSpace(e.Text[t.End]) {
				edits = append(edits, source.Insert(t.End, " "))
			}
		}
		fixes = append(fixes, edits)
	}
	return fixes
}
