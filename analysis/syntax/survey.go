package syntax

import "bytes"

// survey is what one cheap pass over the tokens tells before any parse.
type survey struct {
	open       []byte // the closers that open brackets wait for, outermost first
	surplus    int    // closers that nothing opened
	openBraces int    // { less }
	balanced   bool
	lastCode   int // the end of the last token that is not a comment

	tokens, deepest, controls int
	mostAngles                int // open < within one operand
}

var closerOf = [256]byte{'(': ')', '[': ']', '{': '}'}

func surveyOf(text []byte) survey {
	// The grammar makes a node of each escape.
	s, l, angles := survey{balanced: true, tokens: bytes.Count(text, []byte{'\\'})}, lexer{text: text}, 0
	for c := l.next(); c != 0; c = l.next() {
		s.tokens++
		if l.unclosed != "" {
			s.balanced = false
		}
		if !l.comment {
			s.lastCode = l.end
		}
		switch single := l.end == l.start+1; c {
		case '(', '[', '{':
			s.open = append(s.open, closerOf[c])
			s.deepest = max(s.deepest, len(s.open))
			if c == '{' {
				s.openBraces++
			}
		case ')', ']', '}':
			s.close(c)
			if c != ']' {
				angles = 0
			}
		case '<':
			if single {
				angles++
				s.mostAngles = max(s.mostAngles, angles)
			}
		case '>':
			angles = max(angles-1, 0)
		case ';', ':', '=', '|', '&':
			if c != '&' || !single {
				angles = 0
			}
		}
	}
	s.balanced, s.controls = s.balanced && len(s.open) == 0 && s.surplus == 0, l.controls
	return s
}

func (s *survey) close(closer byte) {
	if closer == '}' {
		s.openBraces--
	}
	if last := len(s.open) - 1; last < 0 {
		s.surplus++
	} else {
		s.balanced = s.balanced && s.open[last] == closer
		s.open = s.open[:last]
	}
}

// Balanced reports whether every bracket, string and comment is closed. Text that is not is no valid Java.
func Balanced(text []byte) bool { return surveyOf(text).balanced }
