package syntax

import "bytes"

// number overwrites what the grammar allows only in part: underscores between digits, and leading zeros in a float.
func (w *workarounds) number() {
	start, end := w.start, w.end
	for w.advance(); w.start == end && continuesNumber(w.text, end); w.advance() {
		end = w.end
	}
	number := w.text[start:end]
	isHex := func(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
	for i := len(number) - 2; i > 0; i-- {
		if number[i] == '_' && isHex(number[i+1]) && (number[i-1] == '_' || isHex(number[i-1])) {
			number[i] = '0'
		}
	}
	if number[0] == '0' && isDigit(number[1]) && bytes.ContainsAny(number, ".dDeEfF") {
		number[0] = '1'
	}
	if p := bytes.IndexAny(number, "pP"); p >= 0 {
		if exponent := bytes.TrimLeft(number[p+1:], "+-"); len(exponent) > 0 && exponent[0] == '0' {
			exponent[0] = '1'
		}
	}
}
