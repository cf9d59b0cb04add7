package syntax

import (
	"bytes"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/source"
)

// Relayout gives the tree of a text that has the same tokens as this one's, and differs only in white space and
// comments. It needs no parse, since such a text has the same nodes. For any other text, and in doubt, it gives nil.
func (t *Tree) Relayout(text *source.Text) *Tree {
	if t.Broken() || CheckSize(text) != nil {
		return nil
	}
	laid := newTree(text)
	laid.Balanced = true
	laid.nodes = append(WithRoom(laid.nodes, len(t.nodes)), t.nodes...)
	if !laid.findTokens(t) {
		laid.Release()
		return nil
	}
	for i := len(laid.nodes) - 1; i > 1; i-- {
		if n := &laid.nodes[i]; int(n.after) > i+1 {
			first, last := &laid.nodes[i+1], &laid.nodes[n.after-1]
			n.start, n.line, n.end, n.endLine = first.start, first.line, last.end, last.endLine
		}
	}
	laid.nodes[1].end, laid.nodes[1].endLine = int32(len(text.Bytes())), int32(len(laid.Lines)-1)
	return laid
}

// findTokens moves each token to its place in the new text, and reports whether that text holds nothing else but comments.
func (t *Tree) findTokens(old *Tree) bool {
	text, oldText := t.Text.Bytes(), old.Text.Bytes()
	end, line, previous := 0, int32(0), node{}
	for i := 2; i < len(t.nodes); i++ {
		n := &t.nodes[i]
		if int(n.after) > i+1 {
			continue
		}
		token, start := oldText[n.start:n.end], t.passComments(end, line)
		if start < 0 || !bytes.HasPrefix(text[start:], token) ||
			start == end && previous.end < n.start && fuses(oldText[previous.start:previous.end], token) {
			return false
		}
		previous, end, line = *n, start+len(token), t.lineFrom(line, int32(start))
		n.start, n.end, n.line = int32(start), int32(end), line
		t.placeToken(n)
	}
	return t.passComments(end, line) == len(text)
}

// passComments adds the comments from an offset on, and gives the start of what follows them. It gives -1 at one
// that is not closed, or that a Unicode escape may end early.
func (t *Tree) passComments(offset int, line int32) int {
	for text := t.Text.Bytes(); offset < len(text); {
		if c := text[offset]; IsSpace(c) || c == '\n' || c == '\r' {
			offset++
			continue
		} else if c != '/' {
			break
		}
		l := lexer{text: text, end: offset}
		if l.next(); !l.comment {
			break
		}
		if l.unclosed != "" || slices.ContainsFunc(unicodeEscapes(l.token()), func(e source.Edit) bool { return strings.ContainsAny(e.Text, "\r\n*/") }) {
			return -1
		}
		line, offset = t.lineFrom(line, int32(offset)), l.end
		t.addComment(visit{start: int32(l.start), end: int32(l.end)}, line)
	}
	return offset
}

// Every operator of several characters has one of these pairs in it, and so has the start of a text block.
const pairs = `++ -- && || == != <= >= += -= *= /= &= |= ^= %= << >> -> :: .. ""`

// fuses reports whether two tokens could read otherwise with nothing between them.
func fuses(left, right []byte) bool {
	if len(left) == 0 {
		return false
	}
	last, first := left[len(left)-1], right[0]
	inWord := func(c byte) bool { return isWordByte[c] || c == '.' || c == '\\' }
	hasEscape := left[0] != '"' && left[0] != '\'' && bytes.IndexByte(left, '\\') >= 0 || first == '\\'
	return hasEscape || inWord(last) && inWord(first) || strings.Contains(pairs, string([]byte{last, first}))
}
