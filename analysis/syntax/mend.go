package syntax

import (
	"bytes"
	"strings"

	"github.com/traitlens/traitlens/analysis/source"
)

// One open bracket or quote makes the parser swallow what follows, slowly. So unbalanced text is mended first:
// what is open is closed where the layout says that it ends, and a closer too many is blanked. The tree is
// then mapped back to the text, in which the added tokens are missing ones.

// opener is a bracket that waits for its closer.
type opener struct {
	closer byte
	block  bool   // a brace round members or statements, and not an array's
	header bool   // the bracket after if, while, switch or catch
	loop   bool   // the bracket after for or try, which can hold a semicolon
	tail   string // what the statement needs after the closer
	// The indentation of its line, and of the line on which its statement starts.
	lineIndent, statementIndent int
	// at is where it is closed if its closer never comes. Once settled, that no longer moves along.
	at                 int
	settled, continues bool // continues is set where the statement goes on after at
}

type mender struct {
	lexer
	open       []opener
	openBraces int // those that are still to be closed; negative if closers are to go
	soundUntil int // the braces before this offset pair up, however they are indented
	edits      []source.Edit

	previous                    []byte // the last token of code
	lastCode                    int    // its end
	opensLine                   bool   // the present token does
	lineIndent, statementIndent int
}

func mend(text []byte, openBraces int) []source.Edit {
	m := mender{lexer: lexer{text: text}, openBraces: openBraces, previous: []byte{';'}, open: make([]opener, 0, 8)}
	if openBraces != 0 {
		m.soundUntil = lastOuterMember(text)
	}
	for c := m.next(); c != 0; c = m.next() {
		if m.unclosed != "" {
			m.edits = append(m.edits, source.Replace(m.end, m.end, m.unclosed))
		}
		if !m.comment {
			m.locate()
			m.take(c)
			m.previous, m.lastCode = m.token(), m.end
		}
	}
	for len(m.open) > 0 {
		m.giveUp()
	}
	source.Sort(m.edits)
	return m.edits
}

// lastOuterMember finds the last member of the first type that has an access modifier and lies in just one pair of braces.
// A brace too many or too few changes the depth of all members below it, so the fault is not above that one.
func lastOuterMember(text []byte) (start int) {
	l, depth := lexer{text: text}, 0
	for c := l.next(); c != 0 && (depth > 0 || start == 0); c = l.next() {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case depth == 1 && isAccessModifier(l.token()) && text[l.start-1] != '\n': // at the margin, it more likely starts the next type
			start = l.start
		}
	}
	return start
}

// locate notes the indentation at the present token, and settles the brackets that cannot reach it.
func (m *mender) locate() {
	lineStart := m.start
	for lineStart > m.lastCode && m.text[lineStart-1] != '\n' && m.text[lineStart-1] != '\r' {
		lineStart--
	}
	if m.opensLine = lineStart > m.lastCode || m.lastCode == 0; m.opensLine {
		m.lineIndent = m.start - lineStart + 3*bytes.Count(m.text[lineStart:m.start], []byte{'\t'})
	}
	if c := m.previous[0]; c == ';' || c == '{' || c == '}' {
		m.statementIndent = m.lineIndent
	}
	token := m.token()
	const deepestLook = 16
	for i := len(m.open) - 1; i >= max(0, len(m.open)-deepestLook); i-- {
		switch o, innermost := &m.open[i], i == len(m.open)-1; {
		case o.settled:
		case o.closer == '}': // it ends before the first line that is not indented under it
			o.at = m.lastCode
			o.settled = m.opensLine && m.lineIndent <= o.statementIndent && string(token) != "case" && string(token) != "default"
		case innermost: // it ends with its line or its statement
			o.at = m.lastCode
			o.continues = token[0] == ';' && !o.loop || token[0] == '{' && (o.header || o.loop) && string(m.previous) != ">"
			o.settled = m.opensLine || o.continues
		}
	}
}

func (m *mender) take(c byte) {
	switch c {
	case '(', '[', '{':
		word := string(m.previous)
		inArray := len(m.open) > 0 && m.top().closer == '}' && !m.top().block
		m.open = append(m.open, opener{
			closer: closerOf[c], block: c == '{' && word != "=" && word != "]" && !inArray,
			header: word == "if" || word == "while" || word == "switch" || word == "catch", loop: word == "for" || word == "try",
			lineIndent: m.lineIndent, statementIndent: m.statementIndent,
		})
		if c == '{' && word == "try" {
			m.top().tail = "finally{}"
		} else if c == '{' && word == "do" {
			m.top().tail = "while(a);"
		}
	case ')', ']', '}':
		for len(m.open) > 0 && m.isNeverClosed(c) {
			m.giveUp()
		}
		if len(m.open) == 0 || m.top().closer != c || c == '}' && m.isSurplusBrace() {
			m.edits = append(m.edits, source.Replace(m.start, m.end, " "))
			if c == '}' {
				m.openBraces++
			}
			return
		}
		m.statementIndent = m.top().statementIndent
		m.open = m.open[:len(m.open)-1]
	case 'p':
		for isAccessModifier(m.token()) && m.isPastOpenMember() {
			m.giveUp()
		}
	}
}

func isAccessModifier(word []byte) bool {
	return string(word) == "public" || string(word) == "protected" || string(word) == "private"
}

// isPastOpenMember reports whether a } is missing, and a member that starts here cannot lie in the innermost bracket.
func (m *mender) isPastOpenMember() bool {
	return m.openBraces > 0 && len(m.open) > 1 && m.start > m.soundUntil && m.opensLine &&
		(!m.top().block || 0 < m.lineIndent && m.lineIndent <= m.top().statementIndent)
}

func (m *mender) top() *opener { return &m.open[len(m.open)-1] }

// isNeverClosed reports whether the present closer belongs to an opener further out than the innermost.
func (m *mender) isNeverClosed(closer byte) bool {
	top := m.top()
	switch {
	case top.closer != '}':
		return closer == '}' && (m.openBraces >= 0 || m.opensLine) || closer == ')' && top.closer == ']'
	case m.openBraces <= 0 || len(m.open) == 1 || m.start < m.soundUntil:
		return false
	case closer != '}':
		return m.open[len(m.open)-2].closer == closer && !m.open[len(m.open)-2].settled
	case !m.opensLine || m.lineIndent == top.lineIndent || m.lineIndent == top.statementIndent:
		return false
	default:
		return m.lineIndent < top.statementIndent || m.lineIndent == m.open[len(m.open)-2].statementIndent
	}
}

// isSurplusBrace reports whether a } is to go, and the present one is indented further than its opener.
func (m *mender) isSurplusBrace() bool {
	return m.openBraces < 0 && m.start > m.soundUntil && m.lineIndent > max(m.top().lineIndent, m.top().statementIndent)
}

// giveUp closes the innermost opener, and ends the statement that is left unfinished.
func (m *mender) giveUp() {
	o := *m.top()
	m.open = m.open[:len(m.open)-1]
	if !o.settled && m.start == len(m.text) {
		o.at = m.lastCode
	}
	closers := string(o.closer) + o.tail
	if o.closer == '}' {
		m.openBraces--
	}
	if o.block && strings.IndexByte(";{}:", m.text[o.at-1]) < 0 {
		closers = ";" + closers
	} else if !o.block && !o.continues && (len(m.open) == 0 || m.top().block) {
		closers += ";"
	}
	m.edits = append(m.edits, source.Replace(o.at, o.at, closers))
	if len(m.open) > 0 {
		outer := m.top()
		if outer.closer != '}' && !outer.settled {
			outer.settled, outer.continues = true, o.continues
		}
		outer.at = max(outer.at, o.at)
	}
}
