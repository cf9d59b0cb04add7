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
	indent, headerEnd, next := e.indentOf(keyword), body.TokenBefore(), body.TokenAfter()
	continues := next.Exists() && next.Parent() == body.Parent() // an else, or the while of a do
	shared := next.Exists() && next.Line() == body.EndLine()
	if followsOnLine(body) && (shared && !continues || !startsItsLine(keyword)) {
		return []source.Edit{insert(headerEnd.End(), " {"), insert(body.End(), " }")}
	}

	ownLine := e.leads("brace-placement") == "next-line"
	edits := []source.Edit{insert(headerEnd.End(), " {")}
	if ownLine {
		edits[0] = insert(e.afterTrailingComments(headerEnd, body), e.eol+indent+"{")
	}
	if followsOnLine(body) {
		edits = append(edits, e.breakBefore(body, indent+e.unit()))
	}

	closing := insert(e.afterTrailingComments(body, next), e.eol+indent+"}")
	switch {
	case continues && !ownLine && len(e.commentsBetween(body, next)) == 0:
		return append(edits, source.Replace(body.End(), next.Start(), closing.Text+" "))
	case shared:
		return append(edits, closing, e.breakBefore(next, indent))
	default:
		return append(edits, closing)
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
	header, first := block.Header(), brace.Next()
	indent := e.indentOf(header)

	var edits []source.Edit
	switch headerEnd := brace.TokenBefore(); {
	case way == nextLine:
		if header.IsElseIf() {
			header = header.Prev()
		}
		if header.TokenBefore().Kind() == syntax.CloseBrace && followsOnLine(header) {
			edits = append(edits, e.breakBefore(header, indent))
		}
		edits = append(edits, e.breakBefore(brace, indent))
		if closing := block.LastToken(); block.OnOneLine() && closing != first {
			edits = append(edits, e.breakBefore(closing, indent))
		}
	case len(e.commentsBetween(headerEnd, brace)) > 0:
		return []source.Edit{insert(headerEnd.End(), " {"), e.remove(brace.Span())}
	default:
		edits = append(edits, source.Replace(headerEnd.End(), brace.Start(), " "))
	}

	if first.Exists() && followsOnLine(first) && (way == nextLine || !block.OnOneLine()) {
		if first.Kind() != syntax.CloseBrace {
			indent += e.unit()
		}
		edits = append(edits, e.breakBefore(first, indent))
	}
	return edits
}
