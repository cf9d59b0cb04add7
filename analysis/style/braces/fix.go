package braces

import (
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style/indentation"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// fixBranch adds or removes the braces of the branch whose keyword starts n.
func fixBranch(e *measure.Editor, n syntax.Node, variant int) []source.Edit {
	keyword := n.FirstToken()
	if keyword.Kind() != syntax.ElseWord {
		keyword = keyword.Parent()
	}
	if variant == braced {
		return addBraces(e, keyword, branchOf(keyword))
	}
	return removeBraces(e, branchOf(keyword))
}

func addBraces(e *measure.Editor, keyword, body syntax.Node) []source.Edit {
	headerEnd, next := body.TokenBefore(), body.TokenAfter()
	continues := next.Exists() && next.Parent() == body.Parent() // an else, or the while of a do
	shared := next.Exists() && next.Line() == body.EndLine()
	if body.FollowsOnLine() && (shared && !continues || !startsItsLine(keyword)) {
		return []source.Edit{source.Insert(headerEnd.End(), " {"), source.Insert(body.End(), " }")}
	}

	indent, ownLine := e.IndentOf(keyword), PutsOnOwnLine(e, keyword)
	edits := []source.Edit{source.Insert(headerEnd.End(), gapBeforeBrace(e, body)+"{")}
	if ownLine {
		edits[0] = source.Insert(afterTrailingComments(e, headerEnd, body), e.NewLine(indent)+"{")
	}
	if body.FollowsOnLine() {
		edits = append(edits, e.BreakBefore(body, indentation.OneDeeper(e, indent)))
	} else if body.OpensLine() && source.Width(e.Tree.Indent(body.Line())) <= source.Width([]byte(indent)) {
		edits = append(edits, source.Edit{Span: e.SpaceBefore(body.Start()), Text: indentation.OneDeeper(e, indent)})
	}

	closing := source.Insert(afterTrailingComments(e, body, next), e.NewLine(indent)+"}")
	switch gap := (source.Span{Start: closing.Start, End: next.Start()}); {
	case continues && !ownLine && len(e.Tree.CommentsIn(gap)) == 0:
		return append(edits, source.Edit{Span: gap, Text: closing.Text + gapAfterBrace(e, next, indent)})
	case shared:
		return append(edits, closing, e.BreakBefore(next, indent))
	default:
		return append(edits, closing)
	}
}

// PutsOnOwnLine reports whether that is where the author puts the brace of a declaration or a statement like n.
func PutsOnOwnLine(e *measure.Editor, n syntax.Node) bool {
	kind := kindOf(n)
	norm := e.Norm(placementHabit, kind)
	for _, place := range [...]int64{sameLine, nextLine} {
		if norm.Whose != measure.OfCourse && isHabitOfItsKind(e.File, kind+place) {
			return place == nextLine
		}
	}
	return placeOf(kind, norm.Index) == nextLine
}

// gapBeforeBrace is a space, unless the author writes `){` near n.
func gapBeforeBrace(e *measure.Editor, n syntax.Node) string {
	block := e.Precedent(n, func(block syntax.Node) bool {
		return block.Kind() == syntax.Block && block.Parent().In(syntax.Headed) && block.FollowsOnLine()
	})
	if block.Exists() && !syntax.IsSpace(e.Text[block.Start()-1]) {
		return ""
	}
	return " "
}

// gapAfterBrace is what the author puts between a closing brace and the else or the while after it.
func gapAfterBrace(e *measure.Editor, word syntax.Node, indent string) string {
	other := e.Precedent(word, func(n syntax.Node) bool {
		return n.Kind() == syntax.ElseWord && n.Prev().Kind() == syntax.Block && !n.Prev().OnOneLine()
	})
	switch {
	case other.Exists() && other.Prev().End() == other.Start():
		return ""
	case other.Exists() && other.OpensLine() && word.Kind() == syntax.ElseWord:
		return e.NewLine(indent)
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
	return !n.FollowsOnLine() || before.Kind() == syntax.CloseBrace && before.OpensLine() ||
		n.Kind() == syntax.ElseWord && startsItsLine(n.Parent())
}

// afterTrailingComments is the end of n, or of the comments that follow it where they end its line.
func afterTrailingComments(e *measure.Editor, n, next syntax.Node) int {
	end, limit := n.End(), int(e.Tree.Lines[n.EndLine()].End)
	if next.Exists() && next.Line() == n.EndLine() {
		return end
	}
	for _, c := range e.Tree.CommentsIn(source.Span{Start: end, End: limit}) {
		end = c.End
	}
	return end
}

func removeBraces(e *measure.Editor, block syntax.Node) []source.Edit {
	if needsBraces(block) {
		return nil
	}
	return []source.Edit{e.Remove(block.First().Span()), e.Remove(block.LastToken().Span())}
}

// needsBraces reports whether without them an else would pass to an inner if.
func needsBraces(block syntax.Node) bool {
	return endsInIfWithoutElse(block.LoneStatement()) && block.TokenAfter().Kind() == syntax.ElseWord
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
func moveBrace(e *measure.Editor, n syntax.Node, variant int) []source.Edit {
	brace := n.FirstToken()
	block := brace.Parent()
	indent, first := e.IndentOf(block.Header()), brace.Next()
	ownLine := placeOf(kindOf(block.Parent()), variant) == nextLine

	var edits []source.Edit
	switch headerEnd := brace.TokenBefore(); {
	case ownLine:
		edits = ToOwnLine(e, block)
		if closing := block.LastToken(); block.OnOneLine() && closing != first {
			edits = append(edits, e.BreakBefore(closing, indent))
		}
	case len(e.CommentsBetween(headerEnd, brace)) > 0:
		return []source.Edit{source.Insert(headerEnd.End(), gapBeforeBrace(e, block)+"{"), e.Remove(brace.Span())}
	default:
		edits = append(edits, source.Replace(headerEnd.End(), brace.Start(), gapBeforeBrace(e, block)))
	}

	if first.Exists() && first.FollowsOnLine() && (ownLine || !block.OnOneLine()) {
		if first.Kind() != syntax.CloseBrace {
			indent = indentation.OneDeeper(e, indent)
		}
		edits = append(edits, e.BreakBefore(first, indent))
	}
	return edits
}

// ToOwnLine puts a block's opening brace under its header, which keeps a comment that ends its line.
func ToOwnLine(e *measure.Editor, block syntax.Node) (edits []source.Edit) {
	header, brace := block.Header(), block.First()
	indent := e.IndentOf(header)
	if header.IsElseIf() {
		header = header.Prev()
	}
	if header.TokenBefore().Kind() == syntax.CloseBrace && header.FollowsOnLine() {
		edits = append(edits, e.BreakBefore(header, indent))
	}
	if end := afterTrailingComments(e, brace, brace.Next()); end > brace.End() && e.Tree.Text.LineOf(end) == brace.Line() {
		return append(edits, source.Replace(e.SpaceBefore(brace.Start()).Start, e.SpaceAfter(brace.End()).End, " "), source.Insert(end, e.NewLine(indent)+"{"))
	}
	return append(edits, e.BreakBefore(brace, indent))
}
