package syntax

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
)

// A skeleton is an item, such as a statement or a member, as far as the grammar can tell it from others: without
// its layout and comments, with one name for all names, the simplest literals, and nothing between its braces.
//
//	if (count > 10) { return; }             if(x>0){}
//	System.out.println("Hello, " + name);   x.x.x(""+x);
//
// Most items have the skeleton of an earlier one, so tree-sitter is given skeletons, and each just once.
type skeleton struct {
	java string // with the code that stands in for its surroundings
	// nodes start and end at edges: edge 2n is the start of the item's nth token, and edge 2n+1 its end.
	// There are none if the parse does not keep to the tokens.
	nodes  []visit
	broken bool
}

func (s *skeleton) endsWithElse() bool {
	return !s.broken && len(s.nodes) > 1 && kindOf(s.nodes[len(s.nodes)-2]) == ElseWord
}

// knownSkeletons holds the latest two for each hash. It needs no lock, and no result depends on what it holds.
var knownSkeletons = sync.OnceValue(func() []skeletonPair { return Zeroed([]skeletonPair(nil), skeletonPairs) })

type skeletonPair [2]atomic.Pointer[skeleton]

const skeletonPairs = 1 << 13

// longestKnown bounds the memory of knownSkeletons.
const longestKnown = 512

// skeletonReader keeps the memory in which new skeletons are read.
type skeletonReader struct {
	tokens tokens
	visits []visit
	edges  []struct{ starting, ending int32 } // by offset, each plus 1
}

// skeletonOf takes the Java of an item's skeleton, with the list's before and after. Its only error is ErrTooSlow.
func (r *skeletonReader) skeletonOf(java []byte, in *list) (s *skeleton, err error) {
	slots := &knownSkeletons()[xxhash.Sum64(java)%skeletonPairs]
	for i := range slots {
		if s := slots[i].Load(); s != nil && s.java == string(java) {
			return s, nil
		}
	}
	s = &skeleton{java: string(java)}
	if r.visits, s.broken, err = parse(java, r.visits); err != nil {
		return nil, err
	}
	if nodes := itemOf(r.visits, in, len(java)); r.toEdges(nodes, java[:len(java)-len(in.after)], len(in.before)) {
		s.nodes = slices.Clone(nodes)
	}
	if len(java) <= longestKnown {
		slots[1].Store(slots[0].Swap(s))
	}
	return s, nil
}

// itemOf gives the nodes between a list's before and after, or none unless they are that list's children and theirs.
func itemOf(visits []visit, in *list, length int) []visit {
	from := slices.IndexFunc(visits, func(v visit) bool { return v.depth > 0 && int(v.start) >= len(in.before) })
	if from < 0 || visits[from].depth != in.depth || listOf(visits[max(from-2, 0)]) != in {
		return nil
	}
	to := from
	for to < len(visits) && int(visits[to].end) <= length-len(in.after) && visits[to].depth >= in.depth {
		to++
	}
	if in.after != "" && (to == len(visits) || kindOf(visits[to]) != CloseBrace || visits[to].depth != in.depth) {
		return nil
	}
	return withoutStringParts(visits[from:to])
}

// withoutStringParts makes each string one token, as in a Tree. It leaves any error within one.
func withoutStringParts(visits []visit) []visit {
	stringEnd := int32(0)
	return slices.DeleteFunc(visits, func(v visit) bool {
		kind := kindOf(v)
		if v.start < stringEnd {
			return kind != Error && v.start < v.end
		} else if kind == String {
			stringEnd = v.end
		}
		return false
	})
}

// toEdges turns the nodes' offsets into the edges of the tokens from an offset on. It reports whether all are edges,
// and every opening brace starts a list.
func (r *skeletonReader) toEdges(nodes []visit, java []byte, offset int) bool {
	r.tokens.reset(len(java))
	for l := (lexer{text: java, end: offset}); l.next() != 0; {
		r.tokens.add(&l, java[l.start])
	}
	r.edges = Zeroed(r.edges, len(java)+1)
	braces := 0
	for i, t := range r.tokens.code {
		r.edges[t.edges[0]].starting, r.edges[t.edges[1]].ending = int32(2*i+1), int32(2*i+2)
		if t.closer != 0 {
			braces++
		}
	}
	for i := range nodes {
		n := &nodes[i]
		start, end := r.edges[n.start].starting, r.edges[n.end].ending
		if n.start == n.end || start == 0 { // it starts with a token that is missing
			start = r.edges[n.start].ending
		}
		if start == 0 || end == 0 {
			return false
		}
		if kindOf(*n) == OpenBrace {
			if braces--; i == 0 || start == end || listOf(nodes[i-1]) == nil {
				return false
			}
		}
		n.start, n.end = start-1, end-1
	}
	return braces == 0
}
