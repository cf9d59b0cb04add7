package syntax

import (
	"runtime"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/java"
)

// Each step of the binding's cursor is a call into C, so a walk with it would cost more than the parse. Even a cursor
// that is driven from C adds a sixth. So walk reads tree-sitter's memory directly, through the structs below. They
// mirror those of the pinned version on little-endian machines (see walk_bigendian.go), and a test compares the two walks.

// cNode is TSNode, with which the binding's node starts.
type cNode struct {
	_       [4]uint32
	subtree *subtree
}

// subtree is a pointer to a heapSubtree or, if the lowest bit is set, a short token itself.
type subtree struct {
	flags, symbol uint8
	_             [4]uint8
	padding, size uint8
}

func (s *subtree) heap() *heapSubtree {
	if s.flags&1 != 0 {
		return nil
	}
	return *(**heapSubtree)(unsafe.Pointer(s))
}

// heapSubtree is SubtreeHeapData. Its children lie just before it.
type heapSubtree struct {
	_             uint32
	padding, size struct{ bytes, _, _ int32 }
	_             [2]uint32
	children      uint32
	symbol, _     uint16
	flags         uint8
	_             [11]uint8
	descendants   uint32 // the visible ones
	_             [6]uint8
	production    uint16
}

// Bits of a heapSubtree's flags. A short token has them one higher.
const (
	visibleFlag = 1 << 0
	extraFlag   = 1 << 2
)

// cLanguage is the start of TSLanguage.
type cLanguage struct {
	_              [7]uint32
	productions, _ uint32
	longestRule    uint16
	_              [11]uintptr
	aliases        *uint16 // for each production and child, the symbol that the grammar renames the child to, or 0
}

var grammar = *(**cLanguage)(unsafe.Pointer(java.GetLanguage()))

// visit is a node of the parser's tree, before flatten.
type visit struct {
	start, end, depth int32
	symbol            uint16
}

// siblings are the children of one subtree that are yet to be visited.
type siblings struct {
	rest    []subtree
	aliases []uint16
	depth   int32
}

// walk lists a root's visible nodes in pre-order, reusing visits.
func walk(node *sitter.Node, visits []visit) []visit {
	defer runtime.KeepAlive(node)
	aliases := unsafe.Slice(grammar.aliases, grammar.productions*uint32(grammar.longestRule))
	stack := make([]siblings, 0, 24)
	root := (*cNode)(unsafe.Pointer(node)).subtree
	if visits = visits[:0]; root.heap() != nil && root.heap().children > 0 {
		visits = WithRoom(visits, int(root.heap().descendants)+1)
	}
	here, offset := siblings{rest: unsafe.Slice(root, 1)}, int32(0)
	for {
		for len(here.rest) == 0 {
			if len(stack) == 0 {
				return visits
			}
			here, stack = stack[len(stack)-1], stack[:len(stack)-1]
		}
		s := &here.rest[0]
		here.rest = here.rest[1:]

		heap := s.heap()
		flags, symbol, padding, size := s.flags>>1, uint16(s.symbol), int32(s.padding), int32(s.size)
		if heap != nil {
			flags, symbol, padding, size = heap.flags, heap.symbol, heap.padding.bytes, heap.size.bytes
		}
		if flags&extraFlag == 0 && len(here.aliases) > 0 {
			if here.aliases[0] != 0 {
				flags, symbol = visibleFlag, here.aliases[0]
			}
			here.aliases = here.aliases[1:]
		}
		depth := here.depth
		if flags&visibleFlag != 0 {
			visits = append(visits, visit{offset + padding, offset + padding + size, depth, symbol})
			depth++
		}
		if heap == nil || heap.children == 0 {
			offset += padding + size
			continue
		}
		if len(here.rest) > 0 {
			stack = append(stack, here)
		}
		first := unsafe.Add(unsafe.Pointer(heap), -int(heap.children)*int(unsafe.Sizeof(*s)))
		here = siblings{rest: unsafe.Slice((*subtree)(first), heap.children), depth: depth}
		if heap.production != 0 {
			here.aliases = aliases[int(heap.production)*int(grammar.longestRule):][:grammar.longestRule]
		}
	}
}
