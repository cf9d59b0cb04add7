package javadoc

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// commentKind says what stands above a declaration.
type commentKind uint8

const (
	noComment commentKind = iota
	plainComment
	emptyDocComment
	lateDocComment // among the modifiers
	docComment
)

// docOf gives the doc comment that javac reads for a declaration: the last one before its first token.
// A run of `///` lines is one too, since Java 23.
func docOf(tree *syntax.Tree, n syntax.Node) (source.Span, commentKind) {
	before, kind := n.TokenBefore(), noComment
	above := tree.CommentsIn(source.Span{Start: before.End(), End: n.Start()})
	for i, c := range slices.Backward(above) {
		if before.Exists() && c.EndLine == before.EndLine() && c.EndLine < n.Line() {
			break // it trails the code above, and can lie in another segment
		}
		doc := c.Span
		for ; isMarkdown(tree.Text.Slice(c.Span)) && i > 0 && above[i-1].Line == above[i].Line-1 && !tree.Lines[above[i-1].Line].Code &&
			isMarkdown(tree.Text.Slice(above[i-1].Span)); i-- {
			doc.Start = above[i-1].Start
		}
		switch text := tree.Text.Slice(doc); {
		case (isTraditional(text) || isMarkdown(text)) && bytes.ContainsFunc(text, unicode.IsLetter):
			return doc, docComment
		case isTraditional(text):
			return doc, emptyDocComment
		case c.EndLine >= n.Line()-1:
			kind = plainComment
		}
	}
	for _, c := range tree.CommentsIn(source.Span{Start: n.Start(), End: n.Child(syntax.Name).Start()}) {
		if isTraditional(tree.Text.Slice(c.Span)) {
			return c.Span, lateDocComment
		}
	}
	return source.Span{}, kind
}

func isTraditional(comment []byte) bool {
	return bytes.HasPrefix(comment, []byte("/**")) && string(comment) != "/**/"
}

// Four slashes and more are a rule drawn across the page.
func isMarkdown(comment []byte) bool {
	return bytes.HasPrefix(comment, []byte("///")) && !bytes.HasPrefix(comment, []byte("////"))
}

// linesOf gives each line of a comment without the markers and the white space round it, unless that is all.
func linesOf(text []byte, comment source.Span) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		marker, last := byte('/'), comment.End
		if text[comment.Start+1] == '*' {
			marker, last = '*', comment.Start+len(bytes.TrimRight(bytes.TrimSuffix(text[comment.Start:last], []byte("*/")), "*"))
		}
		for start := comment.Start + 1; start < last; {
			end := start + source.LineLength(text[start:last])
			line := source.Span{Start: start, End: end}
			for _, skipped := range [...]byte{' ', marker, ' '} {
				for line.Start < end && (text[line.Start] == skipped || skipped == ' ' && syntax.IsSpace(text[line.Start])) {
					line.Start++
				}
			}
			for line.End > line.Start && syntax.IsSpace(text[line.End-1]) {
				line.End--
			}
			if start = end + 1; line.Start < line.End && !yield(line) {
				return
			}
		}
	}
}

// blockTag is an @ that opens a line of a doc comment, with the text up to the next.
type blockTag struct {
	name source.Span // with the @
	text source.Span // from its first character to its last; empty at the end of the name if it has none
}

func blockTags(text []byte, doc source.Span) (tags []blockTag) {
	inline := 0 // the open braces of {@code …} and the like, in which an @ is text
	for line := range linesOf(text, doc) {
		if text[line.Start] == '@' && inline == 0 {
			name := source.Span{Start: line.Start, End: line.Start + 1 + len(wordAt(text[line.Start+1:line.End], ".:-"))}
			tags = append(tags, blockTag{name, source.Span{Start: name.End, End: name.End}})
			line.Start = line.End - len(bytes.TrimLeft(text[name.End:line.End], " \t\f"))
		}
		if last := len(tags) - 1; last >= 0 && line.Start < line.End {
			if tags[last].text.Start == tags[last].text.End {
				tags[last].text.Start = line.Start
			}
			tags[last].text.End = line.End
		}
		if inline == 0 && bytes.IndexByte(text[line.Start:line.End], '{') < 0 {
			continue
		}
		for i := line.Start; i < line.End; i++ {
			if text[i] == '{' && (inline > 0 || isLiteralTag(text[i+1:line.End])) {
				inline++
			} else if text[i] == '}' && inline > 0 {
				inline--
			}
		}
	}
	return tags
}

func isLiteralTag(text []byte) bool {
	name := string(wordAt(text, "@"))
	return name == "@code" || name == "@literal" || name == "@snippet"
}

// wordAt is the Java name that text starts with, in which some other characters can stand.
func wordAt(text []byte, others string) []byte {
	end := bytes.IndexFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$' && !strings.ContainsRune(others, r) && !unicode.IsMark(r)
	})
	if end < 0 {
		return text
	}
	return text[:end]
}
