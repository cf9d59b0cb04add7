package syntax

/*
#include <stdbool.h>
#include <stdint.h>

// From tree-sitter's api.h, which the binding compiles but does not export. A test holds the layouts to it.
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;
uint32_t ts_node_end_byte(TSNode), ts_node_descendant_count(TSNode);
uint16_t ts_node_symbol(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *), ts_tree_cursor_goto_next_sibling(TSTreeCursor *),
	ts_tree_cursor_goto_parent(TSTreeCursor *);
void ts_tree_cursor_delete(TSTreeCursor *), ts_tree_edit(const void *tree, const void *edit);

typedef struct { int32_t start, end, depth; uint16_t symbol; } Visit;

static uint32_t walk(TSNode root, Visit *out, uint32_t room) {
	TSTreeCursor cursor = ts_tree_cursor_new(root);
	uint32_t count = 0;
	int32_t depth = 0;
	do {
		TSNode node = ts_tree_cursor_current_node(&cursor);
		out[count++] = (Visit){node.context[0], ts_node_end_byte(node), depth, ts_node_symbol(node)};
		if (ts_tree_cursor_goto_first_child(&cursor)) depth++;
		else while (!ts_tree_cursor_goto_next_sibling(&cursor) && ts_tree_cursor_goto_parent(&cursor)) depth--;
	} while (depth > 0 && count < room);
	ts_tree_cursor_delete(&cursor);
	return count;
}
*/
import "C"

import (
	"runtime"
	"slices"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// visit is a node as the walk in C reports it.
type visit struct {
	start, end, depth int32
	symbol            uint16
}

// The sizes that walk takes for granted.
const (
	sizeOfCNode   = C.sizeof_TSNode
	sizeOfCCursor = C.sizeof_TSTreeCursor
	sizeOfCVisit  = C.sizeof_Visit
)

// walk lists a tree's nodes in pre-order, reusing buffer. It crosses into C once for
// the whole tree, because a crossing for each step would cost more than the parse.
func walk(tree *sitter.Tree, buffer []visit) []visit {
	root := rootOf(tree)
	room := C.ts_node_descendant_count(root)
	buffer = slices.Grow(buffer[:0], int(room))[:room]
	count := C.walk(root, (*C.Visit)(unsafe.Pointer(&buffer[0])), room)
	runtime.KeepAlive(tree)
	return buffer[:count]
}

func rootOf(tree *sitter.Tree) C.TSNode {
	return *(*C.TSNode)(unsafe.Pointer(tree.RootNode())) // the binding's node starts with the C one
}

// editTree is Tree.Edit, which passes the old end point as the new one. Short tokens keep their length in one
// byte on the strength of that point, so that a long insertion would put wrong offsets into the next tree.
func editTree(tree *sitter.Tree, edit sitter.EditInput) {
	C.ts_tree_edit(rootOf(tree).tree, unsafe.Pointer(&edit))
	runtime.KeepAlive(tree)
}
