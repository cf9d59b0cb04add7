package readability

import (
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis/syntax"
)

// place is a run of lines.
type place struct{ first, last int }

// peak is an amount, and where most of it is.
type peak struct {
	amount int
	place
}

func (p *peak) raise(to peak) {
	if to.amount > p.amount {
		*p = to
	}
}

// note counts one more, and keeps the place of the first.
func (p *peak) note(line int) {
	if p.amount++; p.amount == 1 {
		p.place = place{line, line}
	}
}

// What a reader takes in at once. Chopping code finer than this earns nothing.
const (
	easyStatement = 15 // tokens
	easyParagraph = 10 // tokens
	easyLine      = 70 // characters
)

// A name counts as no narrower and no wider than this. One of two letters or less counts as the widest,
// since it has to be looked up, and so that cutting names down earns nothing.
const narrowName, wideName = 8, 16

// runs divides code into lines, statements, paragraphs or members.
type runs struct {
	easy          int // the length up to which a run costs nothing
	open, longest peak
	excess        int // the sum of the lengths beyond that
	squares       int // the sum of each length times itself, or times easy if that is more
}

func (r *runs) add(length, line int) {
	if r.open.amount == 0 {
		r.open.first = line
	}
	r.open.amount, r.open.last = r.open.amount+length, line
}

func (r *runs) end() {
	r.longest.raise(r.open)
	r.excess += max(r.open.amount-r.easy, 0)
	r.squares += r.open.amount * max(r.open.amount, r.easy)
	r.open = peak{}
}

// counts is what one pass over the nodes finds.
type counts struct {
	tree  *syntax.Tree
	whole place

	tokens                        int
	lines, statements, paragraphs runs
	members                       runs // of a fragment or an anonymous class
	// A gap lies between two statements that end in a semicolon.
	gaps, blankGaps int
	lastSemicolon   int // its line, or -1

	depth, nestedBrackets int
	outerDepths           []int // of the open braces, inside which the depth starts again
	deepest               peak

	placed    int
	misplaced peak
	branching peak

	vocabulary
}

var pool = sync.Pool{New: func() any { return new(counts) }}

func (c *counts) release() {
	c.tree = nil
	pool.Put(c)
}

func count(tree *syntax.Tree, n syntax.Node) *counts {
	c := pool.Get().(*counts)
	*c = counts{tree: tree, whole: place{n.Line(), n.EndLine()}, lastSemicolon: -1, outerDepths: c.outerDepths[:0], vocabulary: vocabulary{seen: c.seen}}
	c.lines.easy, c.statements.easy, c.paragraphs.easy, c.members.easy = easyLine, easyStatement, easyParagraph, easyParagraph
	comments := commentsOf(tree, n)
	c.prepare(n.After()-n.Index(), len(comments) > 0)
	for i := n.Index() + 1; i < n.After(); i++ {
		if part := tree.Node(i); part.IsToken() {
			c.token(part)
		} else if part.In(syntax.Statements) && !part.IsElseIf() && part.IsStatement() {
			c.statement(part)
		} else if part.In(syntax.Members) {
			c.endMember()
		}
	}
	c.lines.end()
	c.statements.end()
	c.endMember()
	for _, comment := range comments {
		c.comment(tree.Text.Slice(comment.Span))
	}
	return c
}

// commentsOf gives those in a node, and those above it up to the code before.
func commentsOf(tree *syntax.Tree, n syntax.Node) []syntax.Comment {
	span := n.Span()
	if before := n.TokenBefore(); before.Exists() {
		span.Start = min(span.Start, int(tree.Lines[before.EndLine()].End))
	} else {
		span.Start = 0
	}
	return tree.CommentsIn(span)
}

func (c *counts) token(n syntax.Node) {
	line, first := n.Line(), c.tree.Text.Bytes()[n.Start()]
	if (first == '{' || first == '}') && n.Parent().Kind() != syntax.ArrayInitializer {
		c.brace(first == '{')
		return
	}
	if line != c.lines.open.last {
		c.lines.end()
	}
	if c.lastSemicolon >= 0 {
		c.gap(line)
	}
	c.tokens++
	customary := n.In(names) && c.name(n)
	c.lines.add(widthOf(n, customary), line)
	c.statements.add(1, line)
	c.paragraphs.add(1, line)
	c.members.add(1, line)
	switch {
	case first == '(' || first == '[':
		c.nestedBrackets += c.depth
		c.depth++
		c.deepest.raise(peak{c.depth, place{line, line}})
	case first == ')' || first == ']':
		c.depth = max(c.depth-1, 0)
	case first == ';' && c.depth == 0:
		c.statements.end()
		c.lastSemicolon = line
	}
}

var names = syntax.SetOf(syntax.Name, syntax.TypeName)

// widthOf is the room that a token takes on its line.
func widthOf(token syntax.Node, customary bool) int {
	switch length := token.End() - token.Start(); {
	case token.In(names):
		if length <= 2 && !customary {
			return wideName
		}
		return min(max(length, narrowName), wideName)
	case !token.OnOneLine(): // a text block
		return narrowName
	case token.Kind() == syntax.String:
		return utf8.RuneCount(token.Text())
	default:
		return length
	}
}

// brace ends a statement. It is no token itself, so that neither its place nor leaving it out changes a count.
func (c *counts) brace(opens bool) {
	c.statements.end()
	if opens {
		c.outerDepths, c.depth = append(c.outerDepths, c.depth), 0
	} else if last := len(c.outerDepths) - 1; last >= 0 {
		c.outerDepths, c.depth = c.outerDepths[:last], c.outerDepths[last]
	}
}

// gap ends the paragraph if a blank line lies between the last semicolon and the next token.
func (c *counts) gap(line int) {
	if slices.ContainsFunc(c.tree.Lines[c.lastSemicolon:line], func(l syntax.Line) bool { return l.Blank() && !l.InComment }) {
		c.blankGaps++
		c.paragraphs.end()
	}
	c.gaps, c.lastSemicolon = c.gaps+1, -1
}

// paragraphLength weighs each paragraph by its length, so that short ones hide little of a long one.
// Code in which most statements stand alone counts as undivided: such blank lines group nothing.
func (c *counts) paragraphLength() (mean float64, longest place) {
	paragraphs := &c.paragraphs
	if 3*c.blankGaps > 2*c.gaps {
		paragraphs = &c.members
	}
	return float64(paragraphs.squares) / float64(max(c.tokens, 1)), paragraphs.longest.place
}

func (c *counts) endMember() {
	c.paragraphs.end()
	c.members.end()
	c.lastSemicolon = -1
}

func (c *counts) statement(n syntax.Node) {
	c.statements.end()
	if n.Parent().In(syntax.Lists) {
		if c.placed++; !inPlace(c.tree, n) {
			c.misplaced.note(n.Line())
		}
	}
}
