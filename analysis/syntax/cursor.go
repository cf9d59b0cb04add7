package syntax

import (
	"strings"

	"github.com/traitlens/traitlens/analysis/source"
)

// cursor reads ahead over tokens, and passes comments by. An accept or skip method moves past what it names, if that is next.
type cursor struct {
	lexer
	// budget is the bytes that it may still read. Workarounds read some tokens twice, and this keeps them linear on any text.
	budget int
}

func cursorOn(text []byte) cursor { return cursor{lexer{text: text}, 16 * len(text)} }

// seek moves to the first token at or after an offset.
func (c *cursor) seek(offset int) {
	c.end = offset
	c.advance()
}

func (c *cursor) advance() {
	if c.budget < 0 {
		c.end = len(c.text)
	}
	from := c.end
	for c.next(); c.comment; {
		c.next()
	}
	c.budget -= c.end - from
}

func (c *cursor) span() source.Span { return source.Span{Start: c.start, End: c.end} }

// since spans from an offset up to the present token.
func (c *cursor) since(offset int) source.Span { return source.Span{Start: offset, End: c.start} }

func (c *cursor) is(token string) bool { return string(c.token()) == token }

func (c *cursor) isNumber() bool { return c.start < c.end && isDigit(c.text[c.start]) }

// isWord reports whether the token is a name or a keyword.
func (c *cursor) isWord() bool {
	return c.start < c.end && isWordByte[c.text[c.start]] && !c.isNumber()
}

func (c *cursor) advanceIf(ok bool) bool {
	if ok {
		c.advance()
	}
	return ok
}

func (c *cursor) accept(token string) bool { return c.advanceIf(c.is(token)) }

func (c *cursor) acceptWord() bool { return c.advanceIf(c.isWord()) }

// acceptName passes a name with its dots, but not a `...` after it.
func (c *cursor) acceptName() bool {
	ok := c.acceptWord()
	for ok && c.is(".") && (c.end == len(c.text) || c.text[c.end] != '.') {
		c.advance()
		ok = c.acceptWord()
	}
	return ok
}

// skipParentheses reports whether there were any.
func (c *cursor) skipParentheses() bool {
	if !c.accept("(") {
		return false
	}
	for depth := 1; depth > 0 && c.start < c.end; c.advance() {
		if c.is("(") {
			depth++
		} else if c.is(")") {
			depth--
		}
	}
	return true
}

func (c *cursor) skipAnnotations() {
	for c.accept("@") && c.acceptName() {
		c.skipParentheses()
	}
}

// skipTypeArguments stops early at a token that no type can hold.
func (c *cursor) skipTypeArguments() {
	if !c.accept("<") {
		return
	}
	for depth := 1; depth > 0 && c.start < c.end; {
		switch {
		case c.accept("<"):
			depth++
		case c.accept(">"):
			depth--
		case c.is("@"):
			c.skipAnnotations()
		case !c.advanceIf(c.isWord() || strings.IndexByte(".,?&[]", c.text[c.start]) >= 0):
			return
		}
	}
}
