package syntax

import "bytes"

// number overwrites what the grammar allows only in part: underscores between digits, and leading zeros in a float.
func (w *workarounds) number() {
	start, end := w.start, w.end
	for w.advance(); w.start == end && continuesNumber(w.text[end-1], w.token()); w.advance() {
		end = w.end
	}
	number := w.text[start:end]
	isDigit := func(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'f' }
	for i := len(number) - 2; i > 0; i-- {
		if number[i] == '_' && isDigit(number[i+1]) && (number[i-1] == '_' || isDigit(number[i-1])) {
			number[i] = '0'
		}
	}
	if number[0] == '0' && '0' <= number[1] && number[1] <= '9' && bytes.ContainsAny(number, ".dDeEfF") {
		number[0] = '1'
	}
	if p := bytes.IndexAny(number, "pP"); p >= 0 {
		if exponent := bytes.TrimLeft(number[p+1:], "+-"); len(exponent) > 0 && exponent[0] == '0' {
			exponent[0] = '1'
		}
	}
}

// continuesNumber reports whether a token belongs to the number before it, since the lexer splits 0x1.8p-3 into five.
func continuesNumber(last byte, token []byte) bool {
	return len(token) > 0 && (isWordByte[token[0]] || token[0] == '.' || last|0x20 == 'p' && (token[0] == '+' || token[0] == '-'))
}
