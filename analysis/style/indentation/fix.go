package indentation

import (
	"bytes"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// putInStep re-indents a statement or a member. Where only its start has strayed, the lines below stay as they are.
func putInStep(e *measure.Editor, n syntax.Node, unit string) []source.Edit {
	target := targetOf(e, n, unit)
	r := newReindenter(e, firstLineWithComments(e, n), unit)
	r.stray, r.target = n, target
	below := supposing(e, n, target, unit)
	if movedWhole(e, n, target, unit, len(below)) {
		return r.upTo(n.EndLine())
	}
	edits := r.upTo(n.Line())
	for opener := range underAnnotations(n) {
		if e.IndentOf(opener) != target && !e.Overflowed() {
			edits = append(edits, indentLine(e, opener.Line(), e.Write(target)))
		}
	}
	// A closing brace or an else that strayed with the header has no finding to bring it back.
	for _, edit := range below {
		if edit.Text == target && bytes.Equal(e.Tree.Text.Slice(edit.Span), e.Tree.Indent(headerLine(n))) {
			edits = append(edits, source.Edit{Span: edit.Span, Text: e.Write(target)})
		}
	}
	return edits
}

// targetOf is the indentation that n should have. There are up to three ways to be in step, and it takes the one
// that its other lines or its neighbours have.
func targetOf(e *measure.Editor, n syntax.Node, unit string) string {
	block := n.Owner()
	underHeader, underBrace := newReindenter(e, n.Line(), unit).inBlock(n), deeper(e.IndentOf(block), unit)
	ownLines := append(slices.Collect(underAnnotations(n)), n)
	if last := n.LastToken(); last.Kind() == syntax.CloseBrace && last.OpensLine() {
		ownLines = append(ownLines, last)
	}
	for _, indent := range [...]string{underHeader, underBrace, strings.Repeat(unit, levelOf(e.Scope, n))} {
		if hasNeighbourAt(e, n, indent) || slices.ContainsFunc(ownLines, func(line syntax.Node) bool { return e.IndentOf(line) == indent }) {
			return indent
		}
	}
	hangs := block.OpensLine() && e.IndentOf(block) == e.IndentOf(block.LastToken()) && len(underBrace) > len(underHeader)
	if hangs && !block.Parent().In(syntax.Types) {
		return underBrace
	}
	return underHeader
}

// hasNeighbourAt does not look among the members of a named type, as the tree of a quick fix may hold only one of them.
func hasNeighbourAt(e *measure.Editor, n syntax.Node, indent string) bool {
	return !n.Owner().Parent().In(syntax.Types) && slices.ContainsFunc([]syntax.Node{n.Prev(), n.Next()}, func(other syntax.Node) bool {
		return other.Exists() && !other.IsToken() && other.OpensLine() && e.IndentOf(other) == indent
	})
}

// firstLineWithComments is the line of n, or the first of the comments that stand right above it and level with it.
func firstLineWithComments(e *measure.Editor, n syntax.Node) int {
	first := n.Line()
	for _, c := range slices.Backward(e.CommentsBetween(n.TokenBefore(), n)) {
		if c.EndLine != first-1 || int(e.Tree.Lines[c.Line].Content) != c.Start || string(e.Tree.Indent(c.Line)) != e.IndentOf(n) {
			break
		}
		first = c.Line
	}
	return first
}

// supposing gives the edits that the code below n's header would need if it had always had an indentation.
func supposing(e *measure.Editor, n syntax.Node, indent, unit string) []source.Edit {
	edits := e.Try(func(trial *measure.Editor) []source.Edit {
		r := newReindenter(trial, n.Line(), unit)
		r.supposed = headerLine(n) - n.Line() + 1
		r.done = slices.Repeat([]string{indent}, r.supposed)
		return r.upTo(n.EndLine())
	})
	return slices.DeleteFunc(edits, func(edit source.Edit) bool { return e.Tree.NodeFrom(edit.End).Start() != edit.End })
}

// movedWhole reports whether the lines below n's header were written for where it stands, and not for the target.
// Bodies and closing braces tell, of which so many misfit the target. Without them it is the first wrapped line.
func movedWhole(e *measure.Editor, n syntax.Node, target, unit string, misfits int) bool {
	header := headerLine(n)
	stands := string(e.Tree.Indent(header))
	if stands == target {
		return false
	}
	// Where the lines fit neither, a few more or less say nothing.
	if asItStands := len(supposing(e, n, stands, unit)); asItStands != misfits && (min(asItStands, misfits) == 0 || n.In(syntax.Headed)) {
		return asItStands < misfits
	}
	wrapped := header + 1
	for wrapped <= n.EndLine() && (!e.Tree.Lines[wrapped].Code || e.Tree.Lines[wrapped].InString) {
		wrapped++
	}
	if wrapped > n.EndLine() {
		return false
	}
	column := source.Width(e.Tree.Indent(wrapped))
	now, then := column-source.Width([]byte(stands)), column-source.Width([]byte(target))
	fitNow, fitThen := wrapFit(e, header, wrapped, now, unit), wrapFit(e, header, wrapped, then, unit)
	if now != then && wrapsBy(e, then) > 0 {
		fitThen = max(fitThen, usual)
	}
	if fitNow != fitThen {
		return fitNow > fitThen
	}
	commentStrayed := e.IndentOf(n) == stands && firstLineWithComments(e, n) < n.Line()
	return now == then || commentStrayed || hasNeighbourAt(e, n, stands) || wrapsBy(e, then) == 0 && wrapsBy(e, now) > 3
}

// How likely it is that an author wraps a line by some distance.
const (
	shallower = iota
	arbitrary
	usual // by whole units, or lined up with a bracket, a dot, the second word or the value assigned
)

func wrapFit(e *measure.Editor, header, wrapped, distance int, unit string) int {
	above, opener := e.Text[e.Tree.Lines[header].Content:e.Tree.Lines[header].End], e.Text[e.Tree.Lines[wrapped].Content]
	level := source.Width([]byte(unit))
	switch {
	case opener == ')' || opener == '}':
		return usual * measure.OneIf(distance == 0)
	case distance < 0:
		return shallower
	case distance == 0:
		return arbitrary
	case distance%level == 0 && distance <= 3*level, linesUp(above, distance, opener),
		distance == bytes.IndexByte(above, ' ')+1, bytes.HasSuffix(above[:min(distance, len(above))], []byte("= ")):
		return usual
	default:
		return arbitrary
	}
}

// wrapDistances marks each wrapped statement with the columns by which its second line is deeper.
var wrapDistances = new(measure.Probe)

func wrapDistance(tree *syntax.Tree, n syntax.Node) (distance int, wraps bool) {
	header := headerLine(n)
	if n.In(syntax.Compound) || header == n.EndLine() || bytes.HasSuffix(tree.Text.Slice(tree.Text.Line(header)), []byte("{")) {
		return 0, false
	}
	distance = source.Width(tree.Indent(header+1)) - source.Width(tree.Indent(header))
	return distance, distance > 0 && tree.Lines[header+1].Code
}

// wrapsBy is the number of statements in the file that are wrapped by a distance.
func wrapsBy(e *measure.Editor, distance int) int {
	for other, count := range e.File.Histogram(wrapDistances).All() {
		if other == int64(distance) {
			return count
		}
	}
	return 0
}
