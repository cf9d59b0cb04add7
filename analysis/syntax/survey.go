package syntax

import (
	"bytes"

	"github.com/traitlens/traitlens/analysis/source"
)

// survey is what one cheap pass over the tokens tells before any parse.
type survey struct {
	open       []byte // the closers that open brackets wait for, outermost first
	surplus    int    // closers that nothing opened
	openBraces int    // the number of { minus the number of }
	balanced   bool
	lastCode   int // the end of the last token that is not a comment

	tokens, deepest, controls int
	mostAngles                int // the most < that are open at once within one operand

	suspects []suspect
}

var closerOf = [256]byte{'(': ')', '[': ']', '{': '}'}

// surveyOf also fills a list, if there is one, with the tokens within the limit.
func surveyOf(text []byte, list *tokens) survey {
	if list != nil {
		list.reset(len(text))
	}
	// The grammar makes a node of each escape.
	s, l, angles := survey{balanced: true, tokens: bytes.Count(text, []byte{'\\'})}, lexer{text: text}, 0
	var previous source.Span       // the last token of code
	before, member := byte(';'), 0 // its first byte, and the start of the present member outside all brackets
	for c := l.next(); c != 0; c = l.next() {
		if s.tokens++; list != nil && s.tokens <= MaxTokens {
			list.add(&l, c)
		}
		if l.unclosed != "" {
			s.balanced = false
		}
		if l.comment {
			continue
		}
		if isSuspect(l.token(), before) {
			s.suspects = append(s.suspects, suspect{start: l.start, previous: previous})
		}
		if len(s.open) == 0 && (before == ';' || before == '}') {
			member = l.start
		} else if len(s.open) == 1 && c == '}' {
			s.suspects = append(s.suspects, suspect{start: member, bodyEnd: l.end})
		}
		previous, before = source.Span{Start: l.start, End: l.end}, c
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
	s.lastCode = previous.End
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
func Balanced(text []byte) bool {
	if escapes := unicodeEscapes(text); len(escapes) > 0 {
		text = source.Apply(text, escapes...)
	}
	return surveyOf(text, nil).balanced
}
