package syntax

import (
	"bytes"

	"github.com/traitlens/traitlens/analysis/source"
)

// Split is the start of a blank line at which a text probably falls into parts that parse by themselves.
type Split struct {
	Offset int
	// Header is that of the top-level type round it, with its opening brace. It is empty between two types.
	Header source.Span
}

// Splits divides a text into about equal parts, each ending with a member's or a type's closing brace.
// It reads only tokens, so a caller must check that the parts parse. A text with too many tokens has none.
func Splits(text []byte, parts int) (splits []Split) {
	var header source.Span
	l, depth, tokens, inEnum := lexer{text: text}, 0, bytes.Count(text, []byte{'\\'}), false
	for c := l.next(); c != 0; c = l.next() {
		if tokens++; tokens > MaxTokens {
			return nil
		}
		if depth == 0 && !l.comment {
			if header == (source.Span{}) {
				header.Start = bytes.LastIndexAny(text[:l.start], "\r\n") + 1
			}
			header.End, inEnum = l.end, inEnum || string(l.token()) == "enum"
		}
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if depth == 0 && (c == ';' || c == '}') {
			header, inEnum = source.Span{}, false
		}
		if c == '}' && depth <= 1 && !inEnum && l.end >= (len(splits)+1)*len(text)/parts && len(splits)+1 < parts {
			if next, ok := blankLineAfter(text, l.end); ok {
				splits = append(splits, Split{next, header})
			}
		}
	}
	return splits
}

// blankLineAfter gives the start of the next line, if a line ends at an offset and the next is empty.
func blankLineAfter(text []byte, offset int) (start int, ok bool) {
	for _, end := range []string{"\n", "\r\n"} {
		if bytes.HasPrefix(text[offset:], []byte(end+end)) {
			return offset + len(end), true
		}
	}
	return 0, false
}
