package feature

import (
	"strings"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// reindenter gives lines their indentation from the top down, each from that of an earlier line.
type reindenter struct {
	tree  *syntax.Tree
	unit  string
	first int
	done  []string // the new indentation of the lines from first on
}

// reindent indents the lines from first to last. Text blocks stay as they are.
func (e *Editor) reindent(first, last int, unit string) []source.Edit {
	r := reindenter{tree: e.tree, unit: unit, first: first}
	var edits []source.Edit
	for line := first; line <= last; line++ {
		indent := r.indentFor(line)
		r.done = append(r.done, indent)
		if l := e.tree.Lines[line]; indent != r.old(line) {
			edits = append(edits, source.Replace(int(l.Start), int(l.Content), indent))
		}
	}
	return edits
}

func (r *reindenter) old(line int) string { return string(r.tree.Indent(line)) }

func (r *reindenter) now(line int) string {
	if i := line - r.first; i >= 0 && i < len(r.done) {
		return r.done[i]
	}
	return r.old(line)
}

func (r *reindenter) indentFor(line int) string {
	l := r.tree.Lines[line]
	if l.Blank() || l.InString {
		return r.old(line)
	}
	if l.InComment {
		before := r.tree.CommentsIn(source.Span{End: int(l.Start)})
		return r.follow(line, before[len(before)-1].Line)
	}
	n := r.tree.NodeFrom(int(l.Content))
	if !n.Exists() {
		return ""
	}
	if n.Start() == int(l.Content) {
		return r.indentOf(n, line)
	}
	// A comment stands with the code after it, unless it was put at the margin.
	switch {
	case l.Content == l.Start && r.old(n.Line()) != "":
		return ""
	case n.Kind() == syntax.CloseBrace && n.Parent().In(syntax.Braced):
		return r.indentOf(n, line) + r.unit
	default:
		return r.indentOf(n, line)
	}
}

// indentOf is the indentation of a line that is opened by n, or by a comment before it.
func (r *reindenter) indentOf(n syntax.Node, line int) string {
	parent := n.Parent()
	switch {
	case parent.Kind() == syntax.Root:
		return ""
	case n.Kind() == syntax.CloseBrace && parent.In(syntax.Braced):
		return r.now(parent.Header().Line())
	case parent.Kind() == syntax.SwitchBlock:
		return r.under(n, parent.Header().Line())
	case n.Owner().Exists():
		return r.now(n.Owner().Header().Line()) + r.unit
	case parent.Kind() == syntax.CaseGroup && (n.Kind() == syntax.Block || n.Kind() == syntax.CaseLabel):
		return r.under(n, parent.Line())
	case parent.Kind() == syntax.CaseGroup:
		return r.now(parent.Line()) + r.unit
	case parent.Kind() == syntax.Labelled, n.In(syntax.SetOf(syntax.ElseWord, syntax.Catch, syntax.Finally)),
		parent.Kind() == syntax.Do && n.Kind() == syntax.WhileWord:
		return r.now(parent.Line())
	case n.In(syntax.Braced):
		return r.now(n.Header().Line())
	case n.IsBranch():
		return r.now(n.Header().Line()) + r.unit
	}
	// A wrapped line keeps its distance from the line on which the smallest construct round it starts.
	for parent.Line() >= line && parent.Parent().Exists() {
		parent = parent.Parent()
	}
	return r.follow(line, parent.Line())
}

// under puts a case, or its block, one unit deeper than an earlier line. One that was level with it stays so.
func (r *reindenter) under(n syntax.Node, line int) string {
	if r.old(n.Line()) == r.old(line) && r.old(line) != "" {
		return r.now(line)
	}
	return r.now(line) + r.unit
}

// follow moves a line along with an earlier one.
func (r *reindenter) follow(line, earlier int) string {
	old, from, to := r.old(line), r.old(earlier), r.now(earlier)
	if from == to {
		return old
	}
	if extra, ok := strings.CutPrefix(old, from); ok && (r.unit == "\t" || !strings.Contains(extra, "\t")) {
		return to + extra
	}
	return to + strings.Repeat(" ", max(0, width([]byte(old))-width([]byte(from))))
}
