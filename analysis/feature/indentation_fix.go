package feature

import (
	"bytes"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// putInStep re-indents a statement or a member. Where only its start has strayed, the lines below stay as they are.
func (e *Editor) putInStep(n syntax.Node, unit string) []source.Edit {
	target := e.targetOf(n, unit)
	r := e.reindenter(e.firstLineWithComments(n), unit)
	r.stray, r.target = n, target
	below := e.supposing(n, target, unit)
	if e.movedWhole(n, target, unit, len(below)) {
		return r.upTo(n.EndLine())
	}
	edits := r.upTo(n.Line())
	for opener := range underAnnotations(n) {
		if e.indentOf(opener) != target && !e.Overflowed() {
			edits = append(edits, e.indentLine(opener.Line(), e.write(target)))
		}
	}
	// A closing brace or an else that strayed with the header has no finding to bring it back.
	for _, edit := range below {
		if edit.Text == target && bytes.Equal(e.tree.Text.Slice(edit.Span), e.tree.Indent(headerLine(n))) {
			edits = append(edits, source.Edit{Span: edit.Span, Text: e.write(target)})
		}
	}
	return edits
}

// targetOf is the indentation that n should have. There are up to three ways to be in step, and it takes the one
// that its other lines or its neighbours have.
func (e *Editor) targetOf(n syntax.Node, unit string) string {
	block := n.Owner()
	underHeader, underBrace := e.reindenter(n.Line(), unit).inBlock(n), deeper(e.indentOf(block), unit)
	ownLines := append(slices.Collect(underAnnotations(n)), n)
	if last := n.LastToken(); last.Kind() == syntax.CloseBrace && last.OpensLine() {
		ownLines = append(ownLines, last)
	}
	for _, indent := range [...]string{underHeader, underBrace, strings.Repeat(unit, levelOf(e.scopes(), n))} {
		if e.hasNeighbourAt(n, indent) || slices.ContainsFunc(ownLines, func(line syntax.Node) bool { return e.indentOf(line) == indent }) {
			return indent
		}
	}
	hangs := block.OpensLine() && e.indentOf(block) == e.indentOf(block.LastToken()) && len(underBrace) > len(underHeader)
	if hangs && !block.Parent().In(syntax.Types) {
		return underBrace
	}
	return underHeader
}

// hasNeighbourAt does not look among the members of a named type, as the tree of a quick fix may hold only one of them.
func (e *Editor) hasNeighbourAt(n syntax.Node, indent string) bool {
	return !n.Owner().Parent().In(syntax.Types) && slices.ContainsFunc([]syntax.Node{n.Prev(), n.Next()}, func(other syntax.Node) bool {
		return other.Exists() && !other.IsToken() && other.OpensLine() && e.indentOf(other) == indent
	})
}

// firstLineWithComments is the line of n, or the first of the comments that stand right above it and level with it.
func (e *Editor) firstLineWithComments(n syntax.Node) int {
	first := n.Line()
	for _, c := range slices.Backward(e.commentsBetween(n.TokenBefore(), n)) {
		if c.EndLine != first-1 || int(e.tree.Lines[c.Line].Content) != c.Start || string(e.tree.Indent(c.Line)) != e.indentOf(n) {
			break
		}
		first = c.Line
	}
	return first
}

// supposing gives the edits that the code below n's header would need if it had always had an indentation.
func (e *Editor) supposing(n syntax.Node, indent, unit string) []source.Edit {
	trial := *e
	trial.written = 0 // it counts only if it cuts the trial short
	r := trial.reindenter(n.Line(), unit)
	r.supposed = headerLine(n) - n.Line() + 1
	r.done = slices.Repeat([]string{indent}, r.supposed)
	edits := r.upTo(n.EndLine())
	if trial.Overflowed() {
		e.written += trial.written
	}
	return slices.DeleteFunc(edits, func(edit source.Edit) bool { return e.tree.NodeFrom(edit.End).Start() != edit.End })
}

// movedWhole reports whether the lines below n's header were written for where it stands, and not for the target.
// Bodies and closing braces tell, of which so many misfit the target. Without them it is the first wrapped line.
func (e *Editor) movedWhole(n syntax.Node, target, unit string, misfits int) bool {
	header := headerLine(n)
	stands := string(e.tree.Indent(header))
	if stands == target {
		return false
	}
	// Where the lines fit neither, a few more or less say nothing.
	if asItStands := len(e.supposing(n, stands, unit)); asItStands != misfits && (min(asItStands, misfits) == 0 || n.In(withPlacedBrace)) {
		return asItStands < misfits
	}
	wrapped := header + 1
	for wrapped <= n.EndLine() && (!e.tree.Lines[wrapped].Code || e.tree.Lines[wrapped].InString) {
		wrapped++
	}
	if wrapped > n.EndLine() {
		return false
	}
	column := width(e.tree.Indent(wrapped))
	now, then := column-width([]byte(stands)), column-width([]byte(target))
	fitNow, fitThen := e.wrapFit(header, wrapped, now, unit), e.wrapFit(header, wrapped, then, unit)
	if now != then && e.wrapsBy(then) > 0 {
		fitThen = max(fitThen, usual)
	}
	if fitNow != fitThen {
		return fitNow > fitThen
	}
	commentStrayed := e.indentOf(n) == stands && e.firstLineWithComments(n) < n.Line()
	return now == then || commentStrayed || e.hasNeighbourAt(n, stands) || e.wrapsBy(then) == 0 && e.wrapsBy(now) > 3
}

// How likely it is that an author wraps a line by some distance.
const (
	shallower = iota
	arbitrary
	usual // by whole units, or lined up with a bracket, a dot, the second word or the value assigned
)

func (e *Editor) wrapFit(header, wrapped, distance int, unit string) int {
	above, opener := e.text[e.tree.Lines[header].Content:e.tree.Lines[header].End], e.text[e.tree.Lines[wrapped].Content]
	level := width([]byte(unit))
	switch {
	case opener == ')' || opener == '}':
		return usual * oneIf(distance == 0)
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
var wrapDistances = tally()

func wrapDistance(tree *syntax.Tree, n syntax.Node) (distance int, wraps bool) {
	header := headerLine(n)
	if n.In(syntax.Compound) || header == n.EndLine() || bytes.HasSuffix(tree.Text.Slice(tree.Text.Line(header)), []byte("{")) {
		return 0, false
	}
	distance = width(tree.Indent(header+1)) - width(tree.Indent(header))
	return distance, distance > 0 && tree.Lines[header+1].Code
}

// wrapsBy is the number of statements in the file that are wrapped by a distance.
func (e *Editor) wrapsBy(distance int) int {
	for other, count := range e.file.histogram(wrapDistances).all() {
		if other == int64(distance) {
			return count
		}
	}
	return 0
}
