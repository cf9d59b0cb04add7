package syntax

import (
	"errors"

	"github.com/traitlens/traitlens/analysis/source"
)

// errNeedsWhole is for a text whose tree cannot be put together from shapes.
var errNeedsWhole = errors.New("the text must be parsed as a whole")

// assembler puts a tree together from the shapes of its items. For text without an error, it is that of a parse of the whole.
type assembler struct {
	shapeReader
	java  []byte  // of the latest shape
	items []int32 // the indexes of the tokens of each item that is not finished, outermost first

	text        []byte
	code        []token
	comments    []source.Span // those that are yet to be visited
	keepsErrors bool
	walked      []visit
}

// assemble gives the walk over balanced text, reusing visits. Unless it keepsErrors, any error needs the whole.
func (a *assembler) assemble(text []byte, tokens *tokens, keepsErrors bool, visits []visit) ([]visit, error) {
	a.text, a.code, a.comments, a.keepsErrors, a.items = text, tokens.code, tokens.comments, keepsErrors, a.items[:0]
	// Code has about five nodes for three tokens.
	a.walked = append(WithRoom(visits, len(a.code)*5/3+len(a.comments)+1), visit{end: int32(len(text)), symbol: symbolOf(Root)})
	err := a.list(program, 0, int32(len(a.code)), 1)
	a.commentsBefore(int32(len(text)), 1)
	visits, a.walked = a.walked, nil
	return visits, err
}

// list visits the items that some tokens make, as nodes at a depth.
func (a *assembler) list(in *list, from, to, depth int32) error {
	var first *shape
	for outer := len(a.items); from < to; a.items = a.items[:outer] {
		from = a.readItem(in, from, to)
		s, err := a.shapeOf(a.java, in)
		if err != nil {
			return err
		}
		if first == nil {
			first = s
		}
		// A switch has rules or groups, and not both.
		if len(s.nodes) == 0 || s.broken && !a.keepsErrors || in.items == cases && s.nodes[0].symbol != first.nodes[0].symbol {
			return errNeedsWhole
		}
		if err := a.item(s, a.items[outer:], depth-in.depth); err != nil {
			return err
		}
	}
	return nil
}

// readItem adds the tokens of the next item to items, spells its shape, and gives the index that follows it.
func (a *assembler) readItem(in *list, i, to int32) int32 {
	var end itemEnd
	java, before, keywords := append(a.java[:0], in.before...), separator, keywords()
	for word := a.token(i); ; {
		spelling, class := simplest(word, keywords)
		if needsSpace[before][class] && a.code[i-1].edges[1] < a.code[i].edges[0] {
			java = append(java, ' ')
		}
		if len(spelling) == 1 {
			java = append(java, spelling[0])
		} else {
			java = append(java, spelling...)
		}
		a.items, before = append(a.items, i), class
		if i = max(i+1, a.code[i].closer); i == to {
			break
		}
		last := word
		if word = a.token(i); end.between(in.items, last, word) {
			break
		}
	}
	a.java = append(java, in.after...)
	return i
}

func (a *assembler) token(i int32) []byte { return a.text[a.code[i].edges[0]:a.code[i].edges[1]] }

// item visits a shape's nodes at the places of an item's tokens, and the lists within its braces.
func (a *assembler) item(s *shape, tokens []int32, depth int32) error {
	for i, n := range s.nodes {
		index := tokens[n.start/2]
		first := &a.code[index]
		v := visit{first.edges[n.start&1], a.code[tokens[n.end/2]].edges[n.end&1], depth + n.depth, n.symbol}
		a.commentsBefore(v.start, v.depth)
		a.walked = append(a.walked, v)
		if first.closer > index+1 && kindOf(v) == OpenBrace {
			if err := a.list(listOf(s.nodes[i-1]), index+1, first.closer, v.depth); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *assembler) commentsBefore(offset, depth int32) {
	for len(a.comments) > 0 && a.comments[0].Start < int(offset) {
		a.addComment(depth)
	}
}

func (a *assembler) addComment(depth int32) {
	c := a.comments[0]
	a.walked, a.comments = append(a.walked, visit{int32(c.Start), int32(c.End), depth, symbolOf(comment)}), a.comments[1:]
}
