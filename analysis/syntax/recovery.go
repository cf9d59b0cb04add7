package syntax

import (
	"bytes"
	"strings"

	"github.com/traitlens/traitlens/analysis/source"
)

// Error recovery. One open bracket or quote makes the parser swallow all that follows, and slowly. So the parser gets
// unbalanced text only after repairs, which go by the layout. Added tokens become missing ones in the tree.
//
// A quote ends with its line. So does a round or square bracket, unless its statement ends first:
//
//	print("a (              print("a ( ");
//	max(min(1, 2;           max(min(1, 2));
//	if (ok(a) { go(); }     if (ok(a)) { go(); }
//
// A brace is closed before the first line that is not indented under it. Here the } below lines up with the method
// and not with the try, so it is the try that lacks one. The repair also completes the statement:
//
//	void f() {              void f() {
//	    try {                   try {
//	        go();                   go();}finally{}
//	    stop();                 stop();
//	}                       }
//
// Of too many closing braces, the first that is indented further than its opener is blanked:
//
//	void f() {              void f() {
//	    go(); }                 go();
//	}                       }
//
// Layout decides only where to repair. How many braces to add or blank comes from counting them.

// opener is a bracket that waits for its closer.
type opener struct {
	closer          byte
	block           bool   // a brace round members or statements, and not an array's
	header          bool   // the bracket after if, while, switch or catch
	holdsSemicolons bool   // the bracket after for or try
	tail            string // what the statement needs after the closer
	// The indentation of its line, and of the line on which its statement starts.
	lineIndent, statementIndent int

	closeAt   int  // where to add the closer if it never comes; this follows the tokens until it is fixed
	fixed     bool // a token has come that cannot lie inside the bracket
	continues bool // the statement goes on after closeAt, and needs no added semicolon
}

// recovery is one pass over unbalanced text.
type recovery struct {
	lexer
	open       []opener // outermost first
	openBraces int      // how many } are still to be added; if negative, to be blanked
	soundUntil int      // the braces before this offset pair up, however they are indented
	edits      []source.Edit

	previous                    []byte // the last token that is not a comment
	lastCode                    int    // the end of that token
	opensLine                   bool   // the present token is the first on its line
	lineIndent, statementIndent int    // of the present line, and of the one on which the present statement starts
}

// repairsOf gives the edits that balance text, which has openBraces more { than }.
func repairsOf(text []byte, openBraces int) []source.Edit {
	r := recovery{lexer: lexer{text: text}, openBraces: openBraces, previous: []byte{';'}, open: make([]opener, 0, 8)}
	if openBraces != 0 {
		r.soundUntil = lastOuterMember(text)
	}
	for c := r.next(); c != 0; c = r.next() {
		if r.unclosed != "" {
			r.edits = append(r.edits, source.Replace(r.end, r.end, r.unclosed))
		}
		if !r.comment {
			r.trackLayout()
			r.match(c)
			r.previous, r.lastCode = r.token(), r.end
		}
	}
	for len(r.open) > 0 {
		r.closeInnermost()
	}
	source.Sort(r.edits)
	return r.edits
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

// trackLayout notes the indentation at the present token, and fixes the end of each bracket that cannot hold it.
func (r *recovery) trackLayout() {
	lineStart := r.start
	for lineStart > r.lastCode && r.text[lineStart-1] != '\n' && r.text[lineStart-1] != '\r' {
		lineStart--
	}
	if r.opensLine = lineStart > r.lastCode || r.lastCode == 0; r.opensLine {
		r.lineIndent = r.start - lineStart + 3*bytes.Count(r.text[lineStart:r.start], []byte{'\t'})
	}
	if c := r.previous[0]; c == ';' || c == '{' || c == '}' {
		r.statementIndent = r.lineIndent
	}
	token := r.token()
	const deepestLook = 16 // keeps the pass linear
	for i := len(r.open) - 1; i >= max(0, len(r.open)-deepestLook); i-- {
		switch o, innermost := &r.open[i], i == len(r.open)-1; {
		case o.fixed:
		case o.closer == '}': // it ends before the first line that is not indented under it
			o.closeAt = r.lastCode
			o.fixed = r.opensLine && r.lineIndent <= o.statementIndent && string(token) != "case" && string(token) != "default"
		case innermost: // it ends with its line or its statement
			o.closeAt = r.lastCode
			o.continues = token[0] == ';' && !o.holdsSemicolons || token[0] == '{' && (o.header || o.holdsSemicolons) && string(r.previous) != ">"
			o.fixed = r.opensLine || o.continues
		}
	}
}

// match pairs the present token with the open brackets, and repairs what cannot be paired.
func (r *recovery) match(c byte) {
	switch c {
	case '(', '[', '{':
		word := string(r.previous)
		inArray := len(r.open) > 0 && r.top().closer == '}' && !r.top().block
		r.open = append(r.open, opener{
			closer: closerOf[c], block: c == '{' && word != "=" && word != "]" && !inArray,
			header: word == "if" || word == "while" || word == "switch" || word == "catch", holdsSemicolons: word == "for" || word == "try",
			lineIndent: r.lineIndent, statementIndent: r.statementIndent,
		})
		if c == '{' && word == "try" {
			r.top().tail = "finally{}"
		} else if c == '{' && word == "do" {
			r.top().tail = "while(a);"
		}
	case ')', ']', '}':
		for len(r.open) > 0 && r.isNeverClosed(c) {
			r.closeInnermost()
		}
		if len(r.open) == 0 || r.top().closer != c || c == '}' && r.isSurplusBrace() {
			r.edits = append(r.edits, source.Replace(r.start, r.end, " "))
			if c == '}' {
				r.openBraces++
			}
			return
		}
		r.statementIndent = r.top().statementIndent
		r.open = r.open[:len(r.open)-1]
	case 'p':
		for isAccessModifier(r.token()) && r.isPastOpenMember() {
			r.closeInnermost()
		}
	}
}

func isAccessModifier(word []byte) bool {
	return string(word) == "public" || string(word) == "protected" || string(word) == "private"
}

// isPastOpenMember reports whether a } is missing, and a member that starts here cannot lie in the innermost bracket.
func (r *recovery) isPastOpenMember() bool {
	return r.openBraces > 0 && len(r.open) > 1 && r.start > r.soundUntil && r.opensLine &&
		(!r.top().block || 0 < r.lineIndent && r.lineIndent <= r.top().statementIndent)
}

func (r *recovery) top() *opener { return &r.open[len(r.open)-1] }

// isNeverClosed reports whether the present closer belongs to an opener further out than the innermost.
func (r *recovery) isNeverClosed(closer byte) bool {
	top := r.top()
	switch {
	case top.closer != '}': // as in `{ f( }` and `f(a[ )`
		return closer == '}' && (r.openBraces >= 0 || r.opensLine) || closer == ')' && top.closer == ']'
	case r.openBraces <= 0 || len(r.open) == 1 || r.start < r.soundUntil:
		return false
	case closer != '}': // as in `run(() -> { )`
		return r.open[len(r.open)-2].closer == closer && !r.open[len(r.open)-2].fixed
	case !r.opensLine || r.lineIndent == top.lineIndent || r.lineIndent == top.statementIndent: // it lines up with the innermost
		return false
	default: // it lines up with something further out
		return r.lineIndent < top.statementIndent || r.lineIndent == r.open[len(r.open)-2].statementIndent
	}
}

// isSurplusBrace reports whether a } is to go, and the present one is indented further than its opener.
func (r *recovery) isSurplusBrace() bool {
	return r.openBraces < 0 && r.start > r.soundUntil && r.lineIndent > max(r.top().lineIndent, r.top().statementIndent)
}

// closeInnermost adds the closer that the innermost opener lacks, and a semicolon if its statement is unfinished.
func (r *recovery) closeInnermost() {
	o := *r.top()
	r.open = r.open[:len(r.open)-1]
	if !o.fixed && r.start == len(r.text) {
		o.closeAt = r.lastCode
	}
	closers := string(o.closer) + o.tail
	if o.closer == '}' {
		r.openBraces--
	}
	if o.block && strings.IndexByte(";{}:", r.text[o.closeAt-1]) < 0 {
		closers = ";" + closers
	} else if !o.block && !o.continues && (len(r.open) == 0 || r.top().block) {
		closers += ";"
	}
	r.edits = append(r.edits, source.Replace(o.closeAt, o.closeAt, closers))
	if len(r.open) > 0 {
		outer := r.top()
		if outer.closer != '}' && !outer.fixed {
			outer.fixed, outer.continues = true, o.continues
		}
		outer.closeAt = max(outer.closeAt, o.closeAt)
	}
}
