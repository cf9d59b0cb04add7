package syntax

import (
	"iter"
	"sort"

	"github.com/traitlens/traitlens/analysis/source"
)

// Node is a node of a tree. Where there is none, methods give a node of kind None, so that calls can be chained.
type Node struct {
	tree  *Tree
	index int32
}

// Len is one more than the highest index of a node.
func (t *Tree) Len() int { return len(t.nodes) }

// Node gives the node at an index.
func (t *Tree) Node(index int) Node { return Node{t, int32(index)} }

// Root is the node of the whole text.
func (t *Tree) Root() Node { return Node{t, 1} }

// IndexFrom is the index of the first node in pre-order, other than the root, that starts at or after an offset.
func (t *Tree) IndexFrom(offset int) int {
	nodes := t.nodes[2:]
	return 2 + sort.Search(len(nodes), func(i int) bool { return int(nodes[i].start) >= offset })
}

// NodeFrom is the node at IndexFrom.
func (t *Tree) NodeFrom(offset int) Node {
	if i := t.IndexFrom(offset); i < len(t.nodes) {
		return t.Node(i)
	}
	return t.Node(0)
}

func (n Node) data() *node { return &n.tree.nodes[n.index] }

// Index is the node's place in pre-order.
func (n Node) Index() int { return int(n.index) }

// After is the index that follows the node's subtree.
func (n Node) After() int { return int(n.data().after) }

// Exists reports whether this is a node at all.
func (n Node) Exists() bool { return n.index != 0 }

// Kind says what the node is.
func (n Node) Kind() Kind { return n.data().kind }

// In reports whether the node is of one of the kinds.
func (n Node) In(kinds Set) bool { return kinds.Has(n.Kind()) }

// Symbol tells apart the nodes that share a kind, such as + and *.
func (n Node) Symbol() uint16 { return n.data().symbol }

// Start is the offset of the node's first byte.
func (n Node) Start() int { return int(n.data().start) }

// End is the offset after its last byte.
func (n Node) End() int { return int(n.data().end) }

// Span is Start and End.
func (n Node) Span() source.Span { return source.Span{Start: n.Start(), End: n.End()} }

// Text is the node's source.
func (n Node) Text() []byte { return n.tree.Text.Slice(n.Span()) }

// Line is the line on which the node starts.
func (n Node) Line() int { return int(n.data().line) }

// EndLine is the line on which it ends.
func (n Node) EndLine() int { return int(n.data().endLine) }

// OnOneLine reports whether it ends on the line on which it starts.
func (n Node) OnOneLine() bool { return n.Line() == n.EndLine() }

// OpensLine reports whether only white space comes before the node on its line.
func (n Node) OpensLine() bool { return n.tree.Lines[n.data().line].Content == n.data().start }

// IsToken reports whether the node has no children.
func (n Node) IsToken() bool { return n.data().after == n.index+1 && n.index > 1 }

// Parent is the node that holds this one.
func (n Node) Parent() Node { return Node{n.tree, n.data().parent} }

// Prev is the sibling before.
func (n Node) Prev() Node { return Node{n.tree, n.data().prev} }

// Next is the sibling after.
func (n Node) Next() Node {
	if after := n.data().after; after < n.Parent().data().after {
		return Node{n.tree, after}
	}
	return Node{n.tree, 0}
}

// First is the first child.
func (n Node) First() Node {
	if n.index+1 < n.data().after {
		return Node{n.tree, n.index + 1}
	}
	return Node{n.tree, 0}
}

// Last is the last child.
func (n Node) Last() Node {
	last := n.First()
	for child := range n.Children() {
		last = child
	}
	return last
}

// Children gives the children in order.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for child := n.First(); child.Exists() && yield(child); {
			child = child.Next()
		}
	}
}

// Child is the first child of a kind.
func (n Node) Child(kind Kind) Node {
	child := n.First()
	for child.Exists() && child.Kind() != kind {
		child = child.Next()
	}
	return child
}

// FirstToken is the token with which the node starts.
func (n Node) FirstToken() Node {
	for n.First().Exists() {
		n = n.First()
	}
	return n
}

// LastToken is the token with which it ends.
func (n Node) LastToken() Node { return Node{n.tree, max(n.data().after-1, 0)} }

// TokenBefore is the last token before the node.
func (n Node) TokenBefore() Node {
	for n.Exists() && !n.Prev().Exists() {
		n = n.Parent()
	}
	return n.Prev().LastToken()
}

// TokenAfter is the first token after the node.
func (n Node) TokenAfter() Node {
	if n.After() == len(n.tree.nodes) {
		return Node{n.tree, 0}
	}
	return Node{n.tree, n.data().after}.FirstToken()
}
