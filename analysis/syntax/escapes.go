package syntax

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis/source"
)

// unicodeEscapes gives the edits that translate Unicode escapes. Java does so before it looks for tokens (JLS 3.3),
// so an escape can be part of a keyword, close a string or end a comment.
func unicodeEscapes(text []byte) (edits []source.Edit) {
	for from := 0; from < len(text); {
		skipped := bytes.IndexByte(text[from:], '\\')
		if skipped < 0 {
			break
		}
		start := from + skipped
		from = start + 2 // the second of two backslashes starts no escape
		digits := len(text) - len(bytes.TrimLeft(text[start+1:], "u"))
		if digits == start+1 || digits+4 > len(text) {
			continue
		}
		code, err := strconv.ParseUint(string(text[digits:digits+4]), 16, 16)
		if err != nil {
			continue
		}
		character := "x" // beyond ASCII, only a letter can stand outside literals and comments
		if code < utf8.RuneSelf {
			character = string(rune(code))
		}
		from = digits + 4
		edits = append(edits, source.Replace(start, from, character))
	}
	return edits
}
