package syntax

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/java"

	"github.com/traitlens/traitlens/analysis/source"
)

// walked is an input that parsed without an error, with the walk over its tree. It never changes.
// Most keys only lengthen or shorten a name, a string or a comment, and the next walk then needs no parse.
type walked struct {
	input  []byte
	visits []visit
}

// stretched gives the walk of another input, in a buffer, or nil if the two differ beyond one token.
func (w walked) stretched(input []byte, buffer []visit) []visit {
	if w.visits == nil {
		return nil
	}
	if bytes.Equal(w.input, input) {
		return append(buffer[:0], w.visits...)
	}
	edit := source.Difference(w.input, input)
	next, _ := slices.BinarySearchFunc(w.visits, edit.Start, func(v visit, at int) int { return int(v.start) - at })
	if next == 0 {
		return nil
	}
	token, growth := w.visits[next-1], int32(edit.Growth())
	if int(token.end) < edit.End || !staysOneToken(token, edit, w.input, input) {
		return nil
	}
	visits := WithRoom(buffer, len(w.visits))
	for _, v := range w.visits {
		if v.start > token.start {
			v.start += growth
		}
		if v.end > token.start {
			v.end += growth
		}
		visits = append(visits, v)
	}
	return visits
}

// staysOneToken reports whether a token keeps its symbol in an input, after an edit within it that spares its first byte.
func staysOneToken(token visit, edit source.Edit, old, input []byte) bool {
	l, end := lexer{text: input, end: int(token.start)}, int(token.end)+edit.Growth()
	switch kindOf(token) {
	case comment:
		l.next()
		return edit.Start >= l.start+len("//") && l.end == end && l.unclosed == ""
	case Name, TypeName:
		l.next()
		return l.end == end && isPlainName(old[token.start:token.end]) && isPlainName(l.token()) &&
			!bytes.HasSuffix(input[:l.start], []byte{'@'}) && !bytes.HasSuffix(input[:l.start], []byte("non-"))
	}
	return token.symbol == symbols()["string_fragment"] && !strings.ContainsAny(edit.Text, "\"\\\r\n")
}

// isPlainName reports whether a word is in ASCII, and no keyword or part of one.
func isPlainName(word []byte) bool {
	switch string(word) {
	case "_", "boolean", "non", "null", "void": // the other keywords are the names of their symbols
		return false
	}
	_, reserved := symbols()[string(word)]
	return !reserved && !slices.ContainsFunc(word, func(c byte) bool { return c >= 0x80 })
}

var symbols = sync.OnceValue(func() map[string]uint16 {
	language := java.GetLanguage()
	byName := make(map[string]uint16, language.SymbolCount())
	for symbol := range uint16(language.SymbolCount()) {
		byName[language.SymbolName(sitter.Symbol(symbol))] = symbol
	}
	return byName
})
