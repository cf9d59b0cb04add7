package syntax

import (
	"bytes"
	"slices"
	"strings"
)

// survey is what one cheap pass over the characters tells before any parse.
type survey struct {
	open               []byte // the closers that open brackets wait for, outermost first
	surplus            int    // closers that nothing opened
	deepest, tokens    int
	angles, mostAngles int // open < within one operand
	balanced           bool
	// unclosed ends the string or comment in which the text stops.
	unclosed string
	// lastCode is the end of the last token.
	lastCode int
}

var isWordByte = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x80 || c == '_' || c == '$' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return table
}()

func surveyOf(text []byte) survey {
	s := survey{balanced: true}
	for i := 0; i < len(text); {
		c := text[i]
		i++
		switch {
		case c <= ' ':
			continue
		case isWordByte[c]:
			for i < len(text) && isWordByte[text[i]] {
				i++
			}
		case c == '/' && i < len(text) && text[i] == '/':
			for i < len(text) && text[i] != '\n' && text[i] != '\r' {
				i++
			}
			s.tokens++
			continue
		case c == '/' && i < len(text) && text[i] == '*':
			if length := bytes.Index(text[i+1:], []byte("*/")); length >= 0 {
				i += length + 3
				s.tokens++
				continue
			}
			i, s.unclosed, s.balanced = len(text), " */", false
		case c == '"' || c == '\'':
			i = s.skipLiteral(text, i-1)
		case c == '<' && i < len(text) && text[i] == '<':
			i++
		case c == '<':
			s.angles++
			s.mostAngles = max(s.mostAngles, s.angles)
		case c == '>':
			s.angles = max(s.angles-1, 0)
		case c == ';' || c == ':' || c == '=' || c == '|' || c == '&' && i < len(text) && text[i] == '&':
			s.angles = 0
		case c == '(' || c == '[' || c == '{':
			s.open = append(s.open, ")]}"[strings.IndexByte("([{", c)])
			s.deepest = max(s.deepest, len(s.open))
		case c == ')' || c == ']' || c == '}':
			if c != ']' {
				s.angles = 0
			}
			if last := len(s.open) - 1; last < 0 {
				s.surplus++
			} else {
				s.balanced = s.balanced && s.open[last] == c
				s.open = s.open[:last]
			}
		}
		s.tokens++
		s.lastCode = i
	}
	s.balanced = s.balanced && len(s.open) == 0 && s.surplus == 0
	return s
}

// skipLiteral gives the end of the string or character that starts at start.
func (s *survey) skipLiteral(text []byte, start int) int {
	quote := text[start : start+1]
	if bytes.HasPrefix(text[start:], []byte(`"""`)) {
		quote = text[start : start+3]
	}
	for i := start + len(quote); i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			s.tokens++ // the grammar makes a node of each escape
			i++
		case c == quote[0] && bytes.HasPrefix(text[i:], quote):
			return i + len(quote)
		case (c == '\n' || c == '\r') && len(quote) == 1:
			s.balanced = false
			return i
		}
	}
	s.unclosed, s.balanced = string(quote), false
	return len(text)
}

// Balanced reports whether every bracket, string and comment is closed. Text that is not is no valid Java.
func Balanced(text []byte) bool { return surveyOf(text).balanced }

// Closers gives what an editor that closes brackets and quotes by itself would have added to the line that ends at
// lineEnd, and where. It is empty if text is balanced, or if closing things on that line does not help.
func Closers(text []byte, lineEnd int) (offset int, closers string) {
	if Balanced(text) {
		return 0, ""
	}
	before, after := surveyOf(text[:lineEnd]), surveyOf(text[lineEnd:])
	missing := len(before.open) - after.surplus
	if missing < 0 || missing == 0 && before.unclosed == "" {
		return 0, ""
	}
	brackets := before.open[after.surplus:]
	slices.Reverse(brackets)
	closers = before.unclosed + string(brackets)
	// What is being typed also lacks the end of its statement.
	statement := strings.IndexByte(closers+"}", '}')
	if before.unclosed == " */" && missing == 0 {
		return before.lastCode, closers
	}
	return before.lastCode, closers[:statement] + ";" + closers[statement:]
}
