package indentation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// reindenter gives lines their indentation from the top down, each from that of an earlier line.
type reindenter struct {
	*measure.Editor
	oldUnit, unit string
	first         int
	done          []string    // the new indentation of the lines from first on
	supposed      int         // so many of them are taken to have stood there all along
	stray         syntax.Node // the statement that a fix is for, if it is one
	target        string      // where that goes
}

func newReindenter(e *measure.Editor, first int, unit string) *reindenter {
	return &reindenter{Editor: e, oldUnit: cmp.Or(ownUnit(e.File), unit), unit: unit, first: first}
}

// ownUnit is one level of a file's indentation, or empty if it has none.
func ownUnit(f *measure.File) string {
	if majority := f.MajorityAmong(indentedLines); majority.Count > 0 {
		return unitText(majority.Index)
	}
	return ""
}

// OneDeeper adds a level to an indentation, in the unit that the file is held to.
func OneDeeper(e *measure.Editor, indent string) string {
	if norm := e.Norm(Habit, 0); norm.Whose != measure.OfFile || norm.Count > 0 {
		return deeper(indent, unitText(norm.Index))
	}
	return deeper(indent, "    ")
}

// deeper adds levels to an indentation. Tabs go before the spaces that line something up.
func deeper(indent, levels string) string {
	if levels[0] == '\t' {
		return levels + indent
	}
	return indent + levels
}

// reindent indents the lines from first to last. Text blocks stay as they are.
func reindent(e *measure.Editor, first, last int, unit string) []source.Edit {
	return newReindenter(e, first, unit).upTo(last)
}

func (r *reindenter) upTo(last int) (edits []source.Edit) {
	r.done = slices.Grow(r.done, max(last+1-r.first-len(r.done), 0))
	for line := r.first + len(r.done); line <= last && !r.Overflowed(); line++ {
		indent := r.Write(r.indentFor(line))
		r.done = append(r.done, indent)
		if indent != r.old(line) {
			edits = append(slices.Grow(edits, last+1-line), indentLine(r.Editor, line, indent))
		}
	}
	return edits
}

func indentLine(e *measure.Editor, line int, indent string) source.Edit {
	return source.Replace(int(e.Tree.Lines[line].Start), int(e.Tree.Lines[line].Content), indent)
}

func (r *reindenter) old(line int) string {
	if i := line - r.first; i >= 0 && i < r.supposed {
		return r.done[i]
	}
	return r.Indent(line)
}

func (r *reindenter) now(line int) string {
	if i := line - r.first; i >= 0 && i < len(r.done) {
		return r.done[i]
	}
	return r.old(line)
}

func (r *reindenter) indentFor(line int) string {
	l := r.Tree.Lines[line]
	if l.Blank() && !l.InString && line > 0 && r.now(line-1) != r.old(line-1) {
		return "" // it would be the last trace of the old indentation
	}
	if l.Blank() || l.InString {
		return r.old(line)
	}
	if l.InComment {
		before := r.Tree.CommentsIn(source.Span{End: int(l.Start)})
		return r.follow(line, before[len(before)-1].Line)
	}
	n := r.Tree.NodeFrom(int(l.Content))
	if !n.Exists() {
		return ""
	}
	if n.Start() == int(l.Content) {
		return r.opened(n, line)
	}
	// A comment stands with the code after it, unless it was put at the margin.
	switch last := n.Prev(); {
	case l.Content == l.Start && r.old(n.Line()) != "":
		return ""
	case last.Kind() == syntax.CaseGroup && r.extra(line, last.Line()) > 0: // it ends the case before
		return deeper(r.now(last.Line()), r.unit)
	case n.Kind() == syntax.CloseBrace && n.Parent().In(syntax.Braced):
		return deeper(r.opened(n, line), r.unit)
	default:
		return r.opened(n, line)
	}
}

// opened is the indentation of a line that is opened by n, or by a comment before it.
func (r *reindenter) opened(n syntax.Node, line int) string {
	parent := n.Parent()
	switch {
	case parent.Kind() == syntax.Root:
		return ""
	case n.Kind() == syntax.CloseBrace && parent.In(syntax.Braced):
		return r.now(parent.Header().Line())
	case statementOf(n) != n && statementOf(n).OpensLine():
		return r.now(statementOf(n).Line())
	case parent.Kind() == syntax.SwitchBlock:
		return r.under(n, parent.Header().Line())
	case n == r.stray:
		return r.target
	case n.Owner().Exists():
		return r.inBlock(n)
	case parent.Kind() == syntax.CaseGroup && (n.Kind() == syntax.Block || n.Kind() == syntax.CaseLabel):
		return r.under(n, parent.Line())
	case parent.Kind() == syntax.CaseGroup:
		return deeper(r.now(parent.Line()), r.unit)
	case parent.Kind() == syntax.Labelled, n.In(syntax.SetOf(syntax.ElseWord, syntax.Catch, syntax.Finally)),
		parent.Kind() == syntax.Do && n.Kind() == syntax.WhileWord:
		return r.now(parent.Line())
	case n.In(syntax.Braced):
		return r.now(n.Header().Line())
	case n.IsBranch():
		return deeper(r.now(n.Header().Line()), r.unit)
	}
	// A wrapped line keeps its distance from the line on which the smallest construct round it starts.
	for parent.Line() >= line && parent.Parent().Exists() {
		parent = parent.Parent()
	}
	if header := headerLine(parent); header < line {
		return r.wrapped(line, header)
	}
	return r.wrapped(line, parent.Line())
}

// inBlock is one unit deeper than the header of n's block. Under a header with
// the other kind of white space, it is the same column in the unit alone.
func (r *reindenter) inBlock(n syntax.Node) string {
	indent := deeper(r.now(n.Owner().Header().Line()), r.unit)
	if strings.Trim(indent, r.unit) != "" && !n.IsToken() {
		if pure := strings.Repeat(r.unit, levelOf(r.Scope, n)); source.Width([]byte(pure)) == source.Width([]byte(indent)) {
			return pure
		}
	}
	return indent
}

// wrapped moves a line along with the one that it continues. A distance of one or two
// old units becomes as many new ones, unless it is there to line up with a bracket or a dot.
func (r *reindenter) wrapped(line, earlier int) string {
	extra, level := r.extra(line, earlier), source.Width([]byte(r.oldUnit))
	if r.oldUnit == r.unit && r.old(earlier) == r.now(earlier) || extra != level && extra != 2*level {
		return r.follow(line, earlier)
	}
	above := r.Text[r.Tree.Lines[earlier].Content:r.Tree.Lines[earlier].End]
	if linesUp(above, extra, r.Text[r.Tree.Lines[line].Content]) {
		return r.follow(line, earlier)
	}
	return deeper(r.now(earlier), strings.Repeat(r.unit, extra/level))
}

// linesUp reports whether a line that starts with opener, some columns into the one above,
// stands under its dot or just inside a bracket that it leaves open.
func linesUp(above []byte, column int, opener byte) bool {
	if column >= len(above) {
		return false
	}
	if above[column-1] != '(' && above[column-1] != '{' {
		return above[column] == '.' && opener == '.'
	}
	open := 1
	for _, c := range above[column:min(len(above), source.AlignedWithin+column)] {
		if open += measure.OneIf(c == '(' || c == '{') - measure.OneIf(c == ')' || c == '}'); open == 0 {
			return false
		}
	}
	return true
}

// extra is the number of columns by which a line was deeper than an earlier one.
func (r *reindenter) extra(line, earlier int) int {
	return source.Width([]byte(r.old(line))) - source.Width([]byte(r.old(earlier)))
}

// under puts a case, or its block, one unit deeper than an earlier line. One that was level with it stays so.
func (r *reindenter) under(n syntax.Node, line int) string {
	if r.old(n.Line()) == r.old(line) && r.old(line) != "" {
		return r.now(line)
	}
	return deeper(r.now(line), r.unit)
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
	return to + strings.Repeat(" ", max(0, r.extra(line, earlier)))
}
