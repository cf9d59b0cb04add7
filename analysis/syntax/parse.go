// Package syntax parses Java with tree-sitter, and hands on the tree as a flat array.
package syntax

import (
	"context"
	"errors"
	"runtime/debug"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/java"

	"github.com/traitlens/traitlens/analysis/source"
)

// Parse gives the tree of a text. Only the statements and members of a new skeleton cost a parse, unless the text has
// an error, from which tree-sitter then recovers in the whole. Its only errors are the limits.
func Parse(text *source.Text) (*Tree, error) { return treeOf(text, 0) }

// ParseLocally is Parse, but it recovers from an error within its statement or member, where that is possible.
// It suits text that is being typed, whose broken skeletons recur from key to key.
func ParseLocally(text *source.Text) (*Tree, error) { return treeOf(text, mostLocalErrors) }

// workbench is the memory that a parse needs, and its tree does not.
type workbench struct {
	input
	assembler
	visits []visit
}

var workbenches = sync.Pool{New: func() any { return new(workbench) }}

func treeOf(text *source.Text, mostErrors int) (*Tree, error) {
	w := workbenches.Get().(*workbench)
	err := w.prepare(text)
	if err != nil {
		return nil, err
	}
	if len(w.tokens.code) > hugeNodes {
		debug.FreeOSMemory() // the last such tree's
	}
	if w.assembles {
		w.visits, err = w.assemble(w.bytes, &w.tokens, mostErrors, w.visits)
	}
	if !w.assembles || errors.Is(err, errNeedsWhole) {
		w.visits, _, err = parse(w.bytes, w.visits)
	}
	if err != nil {
		return nil, err
	}
	tree := newTree(text)
	w.visits = w.restore(w.visits)
	tree.flatten(w.visits, &w.input)
	if len(w.visits) <= hugeNodes {
		workbenches.Put(w)
	} else {
		debug.FreeOSMemory() // the workbench's, before the tree is measured
	}
	return tree, nil
}

var parsers = sync.Pool{New: func() any {
	parser := sitter.NewParser()
	parser.SetLanguage(java.GetLanguage())
	parser.SetOperationLimit(int(turn.Microseconds()))
	return parser
}}

// parse gives the walk over tree-sitter's tree, reusing visits, and reports whether that tree has an error.
func parse(input []byte, visits []visit) (_ []visit, broken bool, err error) {
	inRoomFor(len(input), func() {
		var tree *sitter.Tree
		if tree, err = parseInTime(input); err == nil {
			root := tree.RootNode()
			visits, broken = walk(root, visits), root.HasError()
			tree.Close()
		}
	})
	return visits, broken, err
}

func parseInTime(input []byte) (*sitter.Tree, error) {
	parser := parsers.Get().(*sitter.Parser)
	reached := 0
	chunks := sitter.Input{Read: func(offset uint32, _ sitter.Point) []byte {
		start := min(int(offset), len(input))
		reached = max(reached, start)
		return input[start:min(start+chunkBytes, len(input))]
	}}
	work := func() (*sitter.Tree, error) { return parser.ParseInputCtx(context.Background(), nil, chunks) }
	if len(input) <= chunkBytes { // spares the calls from C back into Go
		work = func() (*sitter.Tree, error) { return parser.ParseCtx(context.Background(), nil, input) }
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
