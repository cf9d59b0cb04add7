package feature

import (
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// turnBranch adds or removes the braces of the branch whose keyword starts n.
func turnBranch(e *Editor, n syntax.Node, way int) []source.Edit {
	keyword := n.FirstToken()
	if keyword.Kind() != syntax.ElseWord {
		keyword = keyword.Parent()
	}
	if way == braced {
		return e.addBraces(keyword, branchOf(keyword))
	}
	return e.removeBraces(branchOf(keyword))
}

func (e *Editor) addBraces(keyword, body syntax.Node) []source.Edit {
	headerEnd, next := body.TokenBefore(), body.TokenAfter()
	continues := next.Exists() && next.Parent() == body.Parent() // an else, or the while of a do
	shared := next.Exists() && next.Line() == body.EndLine()
	if followsOnLine(body) && (shared && !continues || !startsItsLine(keyword)) {
		return []source.Edit{insert(headerEnd.End(), " {"), insert(body.End(), " }")}
	}

	indent, ownLine := e.indentOf(keyword), e.putsOnOwnLine(keyword)
	edits := []source.Edit{insert(headerEnd.End(), e.gapBeforeBrace(body)+"{")}
	if ownLine {
		edits[0] = insert(e.afterTrailingComments(headerEnd, body), e.newLine(indent)+"{")
	}
	if followsOnLine(body) {
		edits = append(edits, e.breakBefore(body, deeper(indent, e.unit())))
	} else if body.OpensLine() && width(e.tree.Indent(body.Line())) <= width([]byte(indent)) {
		edits = append(edits, source.Edit{Span: e.spaceBefore(body.Start()), Text: deeper(indent, e.unit())})
	}

	closing := insert(e.afterTrailingComments(body, next), e.newLine(indent)+"}")
	switch gap := (source.Span{Start: closing.Start, End: next.Start()}); {
	case continues && !ownLine && len(e.tree.CommentsIn(gap)) == 0:
		return append(edits, source.Edit{Span: gap, Text: closing.Text + e.gapAfterBrace(next, indent)})
	case shared:
		return append(edits, closing, e.breakBefore(next, indent))
	default:
		return append(edits, closing)
	}
}

// putsOnOwnLine reports whether that is where the author puts the brace of a declaration or a statement like n.
func (e *Editor) putsOnOwnLine(n syntax.Node) bool {
	kind := int64(ofDeclaration * oneIf(n.In(syntax.Members)))
	return isHabitOfItsKind(e.file, kind+nextLine) || e.leads("brace-placement") == "next-line" && !isHabitOfItsKind(e.file, kind+sameLine)
}

// gapBeforeBrace is a space, unless the author writes `){` near n.
func (e *Editor) gapBeforeBrace(n syntax.Node) string {
	block := e.precedent(n, func(block syntax.Node) bool {
		return block.Kind() == syntax.Block && block.Parent().In(withPlacedBrace) && followsOnLine(block)
	})
	if block.Exists() && !syntax.IsSpace(e.text[block.Start()-1]) {
		return ""
	}
	return " "
}

// gapAfterBrace is what the author puts between a closing brace and the else or the while after it.
func (e *Editor) gapAfterBrace(word syntax.Node, indent string) string {
	other := e.precedent(word, func(n syntax.Node) bool {
		return n.Kind() == syntax.ElseWord && n.Prev().Kind() == syntax.Block && !n.Prev().OnOneLine()
	})
	switch {
	case other.Exists() && other.Prev().End() == other.Start():
		return ""
	case other.Exists() && other.OpensLine() && word.Kind() == syntax.ElseWord:
		return e.newLine(indent)
	default:
		return " "
	}
}

// startsItsLine reports whether only a closing brace or an else comes before a statement on its line.
func startsItsLine(n syntax.Node) bool {
	if n.IsElseIf() {
		n = n.Prev()
	}
	before := n.TokenBefore()
	return !followsOnLine(n) || before.Kind() == syntax.CloseBrace && before.OpensLine() ||
		n.Kind() == syntax.ElseWord && startsItsLine(n.Parent())
}

// afterTrailingComments is the end of n, or of the comments that follow it where they end its line.
func (e *Editor) afterTrailingComments(n, next syntax.Node) int {
	end, limit := n.End(), int(e.tree.Lines[n.EndLine()].End)
	if next.Exists() && next.Line() == n.EndLine() {
		return end
	}
	for _, c := range e.tree.CommentsIn(source.Span{Start: end, End: limit}) {
		end = c.End
	}
	return end
}

func (e *Editor) removeBraces(block syntax.Node) []source.Edit {
	if block.TokenAfter().Kind() == syntax.ElseWord && endsInIfWithoutElse(block.LoneStatement()) {
		return nil // the else would pass to the inner if
	}
	return []source.Edit{e.remove(block.First().Span()), e.remove(block.LastToken().Span())}
}

func endsInIfWithoutElse(statement syntax.Node) bool {
	for ; statement.In(syntax.Branching.With(syntax.Labelled)); statement = statement.Last() {
		if statement.Kind() == syntax.If && !statement.Child(syntax.ElseWord).Exists() {
			return true
		}
	}
	return false
}

// moveBrace moves the brace with which n starts.
func moveBrace(e *Editor, n syntax.Node, way int) []source.Edit {
	brace := n.FirstToken()
	block := brace.Parent()
	indent, first := e.indentOf(block.Header()), brace.Next()

	var edits []source.Edit
	switch headerEnd := brace.TokenBefore(); {
	case way == nextLine:
		edits = e.braceToOwnLine(block)
		if closing := block.LastToken(); block.OnOneLine() && closing != first {
			edits = append(edits, e.breakBefore(closing, indent))
		}
	case len(e.commentsBetween(headerEnd, brace)) > 0:
		return []source.Edit{insert(headerEnd.End(), e.gapBeforeBrace(block)+"{"), e.remove(brace.Span())}
	default:
		edits = append(edits, source.Replace(headerEnd.End(), brace.Start(), e.gapBeforeBrace(block)))
	}

	if first.Exists() && followsOnLine(first) && (way == nextLine || !block.OnOneLine()) {
		if first.Kind() != syntax.CloseBrace {
			indent = deeper(indent, e.unit())
		}
		edits = append(edits, e.breakBefore(first, indent))
	}
	return edits
}

// braceToOwnLine puts a block's opening brace under its header, which keeps a comment that ends its line.
func (e *Editor) braceToOwnLine(block syntax.Node) (edits []source.Edit) {
	header, brace := block.Header(), block.First()
	indent := e.indentOf(header)
	if header.IsElseIf() {
		header = header.Prev()
	}
	if header.TokenBefore().Kind() == syntax.CloseBrace && followsOnLine(header) {
		edits = append(edits, e.breakBefore(header, indent))
	}
	if end := e.afterTrailingComments(brace, brace.Next()); end > brace.End() && e.tree.Text.LineOf(end) == brace.Line() {
		return append(edits, source.Replace(e.spaceBefore(brace.Start()).Start, e.spaceAfter(brace.End()).End, " "), insert(end, e.newLine(indent)+"{"))
	}
	return append(edits, e.breakBefore(brace, indent))
}
