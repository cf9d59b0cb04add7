package syntax

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"
)

var letterOfSize = [...]string{1: "x", 3: "字"}

// parserInput is a copy of text in which bytes that trip the grammar are replaced, so that every offset holds.
func parserInput(text []byte) []byte {
	input := bytes.Clone(text)
	for i := 0; i < len(input); i++ {
		for i+8 < len(input) && isPlain(binary.LittleEndian.Uint64(input[i:])) {
			i += 8
		}
		switch c := input[i]; {
		case c == '\r' && (i+1 == len(input) || input[i+1] != '\n'):
			input[i] = '\n'
		case c == 0:
			input[i] = ' '
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRune(input[i:])
			switch r {
			case utf8.RuneError: // most often an accented letter in another encoding
				copy(input[i:], letterOfSize[size])
			case '\uFEFF':
				copy(input[i:], "   ")
			}
			i += size - 1
		}
	}
	return input
}

// isPlain reports whether eight bytes all lie between 14 and 127. Most do, and need no look one by one.
func isPlain(eight uint64) bool { return (eight|(eight-0x0E0E0E0E0E0E0E0E))&0x8080808080808080 == 0 }
