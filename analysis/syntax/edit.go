package syntax

// void ts_tree_edit(void *tree, const void *edit);
import "C"

import (
	"bytes"
	"runtime"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/traitlens/traitlens/analysis/source"
)

// editTree tells the tree of before how that text became after. It uses edits if they lead there, and else one edit
// that spans the whole difference.
//
// It calls C itself, because the binding's Tree.Edit passes the old end point as the new one. tree-sitter decides by
// that point whether a token's length still fits in a byte, so a long insertion would corrupt the next tree's offsets.
func editTree(tree *sitter.Tree, before, after []byte, edits []source.Edit) {
	if len(edits) == 0 || edits[len(edits)-1].End > len(before) || !bytes.Equal(source.Apply(before, edits...), after) {
		edits = []source.Edit{source.Difference(before, after)}
	}
	root, read := rootOf(tree), 0
	var edit sitter.EditInput // its offsets count in the text as the earlier edits left it
	for _, e := range edits {
		edit.StartIndex, edit.StartPoint = edit.NewEndIndex+uint32(e.Start-read), advance(edit.NewEndPoint, before[read:e.Start])
		edit.OldEndIndex, edit.OldEndPoint = edit.StartIndex+uint32(e.End-e.Start), advance(edit.StartPoint, before[e.Start:e.End])
		edit.NewEndIndex, edit.NewEndPoint = edit.StartIndex+uint32(len(e.Text)), advance(edit.StartPoint, []byte(e.Text))
		C.ts_tree_edit(root.tree, unsafe.Pointer(&edit))
		read = e.End
	}
	runtime.KeepAlive(tree)
}

func advance(from sitter.Point, text []byte) sitter.Point {
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		return sitter.Point{Row: from.Row + uint32(bytes.Count(text, []byte{'\n'})), Column: uint32(len(text) - 1 - last)}
	}
	return sitter.Point{Row: from.Row, Column: from.Column + uint32(len(text))}
}
