package syntax

import (
	"bytes"

	"github.com/cespare/xxhash/v2"
)

// IsStatement reports whether the node stands as a statement: neither the variable of a for header,
// nor a switch that is part of an expression, nor a block, nor empty.
func (n Node) IsStatement() bool {
	switch n.Kind() {
	case Variable:
		return n.Parent().Kind() != For || !n.Next().Exists()
	case Switch:
		return n.Parent().In(Lists.With(Labelled, Error)) || n.IsBranch()
	default:
		return n.In(Statements)
	}
}

// IsBranch reports whether the node is the body of an if, an else or a loop.
func (n Node) IsBranch() bool {
	switch n.Parent().Kind() {
	case If:
		return n.Prev().Kind() == Parenthesized || n.Prev().Kind() == ElseWord
	case Do:
		return n.Prev() == n.Parent().First()
	case For, ForEach, While:
		return !n.Next().Exists()
	default:
		return false
	}
}

// IsElseIf reports whether the node is a link of an else-if chain.
func (n Node) IsElseIf() bool { return n.Kind() == If && n.Prev().Kind() == ElseWord }

// LoneStatement is the only statement of a block, if it could stand without the braces.
func (n Node) LoneStatement() Node {
	only := n.First().Next()
	if n.Kind() == Block && only.In(Statements) && only.Kind() != Variable && only.Next().Kind() == CloseBrace {
		return only
	}
	return Node{n.tree, 0}
}

// Header is the node with which the header of a braced node or a branch starts: its else,
// or the construct that it belongs to. A block that stands alone is its own header.
func (n Node) Header() Node {
	switch {
	case n.Prev().Kind() == ElseWord:
		return n.Prev()
	case n.Parent().In(Lists.With(Error, Labelled)):
		return n
	default:
		return n.Parent()
	}
}

// Owner is the braced node whose braces are round a member or a statement, if it is directly in them.
func (n Node) Owner() Node {
	parent := n.Parent()
	if parent.Kind() == EnumMembers {
		parent = parent.Parent()
	}
	if parent.In(Braced) {
		return parent
	}
	return Node{n.tree, 0}
}

// Mix adds a part to a hash.
func Mix(hash, part uint64) uint64 {
	hash = (hash ^ part) * 0x9E3779B97F4A7C15
	return hash ^ hash>>29
}

// Fingerprint is the same for two nodes that differ only in layout, comments and the optional braces of branches.
func (n Node) Fingerprint() uint64 {
	optional := func(block Node) bool { return block.LoneStatement().Exists() && block.IsBranch() }
	var hash uint64
	for i := n.Index(); i < n.After(); i++ {
		switch part := n.tree.Node(i); {
		case optional(part), part.IsToken() && optional(part.Parent()):
		case part.Kind() == String && !part.OnOneLine():
			lines := bytes.ReplaceAll(part.Text(), []byte("\r\n"), []byte("\n"))
			hash = Mix(hash, xxhash.Sum64(bytes.ReplaceAll(lines, []byte("\r"), []byte("\n"))))
		case part.IsToken():
			hash = Mix(hash, xxhash.Sum64(part.Text()))
		case part.Kind() == If: // which if has the else is not in the tokens
			hash = Mix(hash, uint64(part.Child(ElseWord).Kind()))
		}
	}
	return hash
}
