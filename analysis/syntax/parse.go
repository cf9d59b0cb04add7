// Package syntax parses Java with tree-sitter, and hands on the tree as a flat array.
package syntax

import (
	"context"
	"slices"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/java"

	"github.com/traitlens/traitlens/analysis/source"
)

var parsers = sync.Pool{New: func() any {
	parser := sitter.NewParser()
	parser.SetLanguage(java.GetLanguage())
	parser.SetOperationLimit(int(turn.Microseconds()))
	return parser
}}

// Parse parses text afresh. Its only errors are the limits.
func Parse(text *source.Text) (*Tree, error) {
	once := Reparser{keepsNothing: true}
	return once.Parse(text)
}

// Reparser parses versions of one text incrementally, each from the last tree that had no error.
// The zero value is ready. It is not safe for concurrent use.
type Reparser struct {
	clean        *sitter.Tree
	walked             // of the tree
	depth        int32 // likewise
	keepsNothing bool
}

// An edit takes a step for each level above it. Past this, as in a long else-if chain, a fresh parse is quicker.
const editStepsPerByte = 2

// Parse parses the next version. If that is broken, the tree can differ from a fresh one.
// The edits that led to it are optional. With them, the code between two edits is not parsed again.
func (r *Reparser) Parse(text *source.Text, edits ...source.Edit) (*Tree, error) {
	in, err := inputOf(text)
	if err != nil {
		return nil, err
	}
	if in.huge {
		r.Close()
		return parseHuge(text, in)
	}
	tree := newTree(text)
	if visits := r.stretched(in.bytes, tree.visits); visits != nil {
		tree.flatten(visits, in)
		tree.Reparsed = true
		return tree, nil
	}
	var old *sitter.Tree
	if r.clean != nil && len(edits)*int(r.depth) < editStepsPerByte*len(in.bytes) {
		old = r.clean.Copy()
		defer old.Close()
		editTree(old, r.input, in.bytes, edits)
	}
	parsed, err := parse(in.bytes, old)
	if err != nil {
		return nil, err
	}
	visits := walk(parsed, tree.visits)
	if r.keepsNothing || parsed.RootNode().HasError() {
		parsed.Close()
	} else {
		r.Close()
		*r = Reparser{clean: parsed, walked: walked{in.bytes, slices.Clone(visits)}}
		for _, v := range visits {
			r.depth = max(r.depth, v.depth)
		}
	}
	tree.flatten(visits, in)
	tree.Reparsed = old != nil
	return tree, nil
}

// Fork gives a Reparser that starts from the same old tree, which the two share at no cost.
// Several goroutines can call it at once, but not during Parse or Close. The fork of a nil Reparser is empty.
func (r *Reparser) Fork() Reparser {
	if r == nil || r.clean == nil {
		return Reparser{}
	}
	fork := *r
	fork.clean = r.clean.Copy()
	return fork
}

// Close frees the old tree, so that the next parse is a fresh one.
func (r *Reparser) Close() {
	if r.clean != nil {
		r.clean.Close()
	}
	*r = Reparser{}
}

func parse(input []byte, old *sitter.Tree) (*sitter.Tree, error) {
	parser := parsers.Get().(*sitter.Parser)
	reached := 0
	chunks := sitter.Input{Read: func(offset uint32, _ sitter.Point) []byte {
		start := min(int(offset), len(input))
		reached = max(reached, start)
		return input[start:min(start+chunkBytes, len(input))]
	}}
	work := func() (*sitter.Tree, error) { return parser.ParseInputCtx(context.Background(), old, chunks) }
	if len(input) <= chunkBytes { // spares the calls from C back into Go
		work = func() (*sitter.Tree, error) { return parser.ParseCtx(context.Background(), old, input) }
	}
	// A parse that runs out of time goes on where it stopped. Cancelling its context would poison the parser.
	for turns, stalled := min(minTurns+len(input)/chunkBytes/2, maxTurns), 0; turns > 0 && stalled < turnsInChunk; turns-- {
		before := reached
		if tree, err := work(); err == nil {
			parsers.Put(parser)
			return tree, nil
		}
		if stalled++; reached > before {
			stalled = 1
		}
	}
	parser.Close()
	return nil, ErrTooSlow
}
