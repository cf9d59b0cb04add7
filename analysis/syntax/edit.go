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

// editTree tells the tree of one text about the change to another.
//
// The binding's Tree.Edit passes the old end point as the new one. Short tokens keep their length in one byte
// on the strength of that point, so a long insertion would put wrong offsets into the next tree.
func editTree(tree *sitter.Tree, before, after []byte) {
	change := source.Difference(before, after)
	newEnd := change.Start + len(change.Text)
	edit := sitter.EditInput{
		StartIndex: uint32(change.Start), OldEndIndex: uint32(change.End), NewEndIndex: uint32(newEnd),
		StartPoint: endOf(before[:change.Start]), OldEndPoint: endOf(before[:change.End]), NewEndPoint: endOf(after[:newEnd]),
	}
	C.ts_tree_edit(rootOf(tree).tree, unsafe.Pointer(&edit))
	runtime.KeepAlive(tree)
}

func endOf(text []byte) sitter.Point {
	return sitter.Point{
		Row:    uint32(bytes.Count(text, []byte{'\n'})),
		Column: uint32(len(text) - 1 - bytes.LastIndexByte(text, '\n')),
	}
}
