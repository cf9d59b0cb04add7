package syntax

import (
	"cmp"
	"errors"

	"github.com/traitlens/traitlens/analysis/source"
)

// errNeedsWhole is for a text whose tree cannot be put together from skeletons.
var errNeedsWhole = errors.New("the text must be parsed as a whole")

// assembler puts a tree together from the skeletons of its items. For text without an error, it is that of a parse of the whole.
type assembler struct {
	skeletonReader
	java  []byte  // of the latest skeleton
	items []int32 // the indexes of the tokens of each item that is not finished, outermost first

	text       []byte
	code       []token
	comments   []source.Span // those that are yet to be visited
	errorsLeft int           // the broken items that it may still take
	walked     []visit
}

// assemble gives the walk over balanced text, reusing visits. With more than so many broken items, it needs the whole.
func (a *assembler) assemble(text []byte, tokens *tokens, mostErrors int, visits []visit) ([]visit, error) {
	a.text, a.code, a.comments, a.errorsLeft, a.items = text, tokens.code, tokens.comments, mostErrors, a.items[:0]
	// Code has about five nodes for three tokens.
	a.walked = append(WithRoom(visits, len(a.code)*5/3+len(a.comments)+1), visit{end: int32(len(text)), symbol: symbolOf(Root)})
	err := a.list(program, 0, int32(len(a.code)), 1)
	a.commentsBefore(int32(len(text)), 1)
	visits, a.walked = a.walked, nil
	return visits, err
}

// list visits the items that some tokens make, as nodes at a depth, and the lists within their braces.
func (a *assembler) list(in *list, from, to, depth int32) error {
	var (
		first   *skeleton
		inChain bool
		deeper  int32 // how much, for the branch of an else
	)
	for outer := len(a.items); from < to; a.items = a.items[:outer] {
		from, inChain = a.readItem(in, from, to)
		s, err := a.skeletonOf(a.java, in)
		if err != nil {
			return err
		}
		if first = cmp.Or(first, s); s.broken {
			a.errorsLeft--
		}
		if len(s.nodes) == 0 || a.errorsLeft < 0 || inChain && !s.endsWithElse() ||
			in.items == cases && s.nodes[0].symbol != first.nodes[0].symbol { // a switch has rules or groups, and not both
			return errNeedsWhole
		}
		nodes, tokens := s.nodes, a.items[outer:]
		if inChain {
			nodes = nodes[:len(nodes)-1] // without the stand-in for the branch
		}
		for i, n := range nodes {
			if i > 0 && n.depth == in.depth { // a second statement, which is not the branch
				deeper = 0
			}
			index := tokens[n.start/2]
			start := &a.code[index]
			v := visit{start.edges[n.start&1], a.code[tokens[n.end/2]].edges[n.end&1], depth + deeper + n.depth - in.depth, n.symbol}
			a.commentsBefore(v.start, v.depth)
			if a.walked = append(a.walked, v); start.closer > index+1 && kindOf(v) == OpenBrace {
				if err := a.list(listOf(nodes[i-1]), index+1, start.closer, v.depth); err != nil {
					return err
				}
			}
		}
		if deeper += s.nodes[len(s.nodes)-1].depth - in.depth; !inChain {
			deeper = 0
		}
	}
	return nil
}

// readItem adds the tokens of the next item to items, spells its skeleton, and gives the index that follows it.
// In a chain, a semicolon stands in for the branch of the last else.
func (a *assembler) readItem(in *list, i, to int32) (after int32, inChain bool) {
	var end itemEnd
	java, before, keywords := append(a.java[:0], in.before...), separator, keywords()
	for word := a.token(i); ; {
		spelling, class := simplest(word, keywords)
		if before == verbatim && class == operator { // as in 0x1e- 5
			class = verbatim
		}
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
	if end.inChain {
		java, a.items = append(java, ';'), append(a.items, i-1)
	}
	a.java = append(java, in.after...)
	return i, end.inChain
}

func (a *assembler) token(i int32) []byte { return a.text[a.code[i].edges[0]:a.code[i].edges[1]] }

func (a *assembler) commentsBefore(offset, depth int32) {
	for len(a.comments) > 0 && a.comments[0].Start < int(offset) {
		a.addComment(depth)
	}
}

func (a *assembler) addComment(depth int32) {
	c := a.comments[0]
	a.walked, a.comments = append(a.walked, visit{int32(c.Start), int32(c.End), depth, symbolOf(comment)}), a.comments[1:]
}
