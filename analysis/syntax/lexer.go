package syntax

import (
	"bytes"

	"github.com/traitlens/traitlens/analysis/source"
)

// lexer splits text into words, literals, comments and single characters, without the parser.
// A literal or a comment that is never closed ends with its line, so that it hides nothing else.
type lexer struct {
	text       []byte
	start, end int    // of the present token
	comment    bool   // it is one
	unclosed   string // what it lacks at its end

	controls     int  // the control characters passed over
	noCommentEnd bool // none is left in the text
}

var isWordByte = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x80 || c == '_' || c == '$' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return table
}()

// next moves to the next token, and gives its first byte, or 0 at the end.
func (l *lexer) next() byte {
	text, i := l.text, l.end
	for ; i < len(text) && text[i] <= ' '; i++ {
		if c := text[i]; c < ' ' && (c < '\t' || c > '\r') {
			l.controls++
		}
	}
	l.start, l.end, l.comment, l.unclosed = i, i, false, ""
	if i == len(text) {
		return 0
	}
	c := text[i]
	switch i++; {
	case isWordByte[c]:
		for i < len(text) && isWordByte[text[i]] {
			i++
		}
	case c == '"' || c == '\'':
		i = l.literalEnd()
	case c == '/' && i < len(text) && (text[i] == '/' || text[i] == '*'):
		l.comment, i = true, l.commentEnd()
	case (c == '<' || c == '&') && i < len(text) && text[i] == c:
		i++
	}
	l.end = i
	return c
}

func (l *lexer) token() []byte { return l.text[l.start:l.end] }

func (l *lexer) lineEnd(from int) int { return from + source.LineLength(l.text[from:]) }

func (l *lexer) literalEnd() int {
	text, quote := l.text, l.text[l.start:l.start+1]
	if bytes.HasPrefix(text[l.start:], []byte(`"""`)) {
		quote = text[l.start : l.start+3]
	}
	for i := l.start + len(quote); i < len(text); i++ {
		c := text[i]
		if c == quote[0] && bytes.HasPrefix(text[i:], quote) {
			return i + len(quote)
		} else if (c == '\n' || c == '\r') && len(quote) == 1 {
			break
		} else if c == '\\' && i+1 < len(text) && (text[i+1] == '\\' || text[i+1] == quote[0]) {
			i++
		}
	}
	l.unclosed = " " + string(quote)
	return l.lineEnd(l.start)
}

func (l *lexer) commentEnd() int {
	if l.text[l.start+1] == '/' {
		return l.lineEnd(l.start)
	}
	if body := l.start + len("/*"); !l.noCommentEnd {
		if length := bytes.Index(l.text[body:], []byte("*/")); length >= 0 {
			return body + length + len("*/")
		}
	}
	l.unclosed, l.noCommentEnd = " */", true
	// It takes in the lines below that start with a star.
	for end := l.lineEnd(l.start); ; {
		rest := bytes.TrimLeft(l.text[end:], " \t\r\n")
		if !bytes.HasPrefix(rest, []byte{'*'}) {
			return end
		}
		end = l.lineEnd(len(l.text) - len(rest))
	}
}
