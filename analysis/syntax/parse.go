// Package syntax parses Java with tree-sitter, and hands on the tree as a flat array.
package syntax

import (
	"context"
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
	var once Reparser
	defer once.Close()
	return once.Parse(text)
}

// Reparser parses versions of one text, each with the help of the last one that had no error.
// The zero value is ready. It is not safe for concurrent use.
type Reparser struct {
	clean      *sitter.Tree
	cleanInput []byte
}

// Parse parses the next version. If that is broken, the tree can differ from a fresh one.
// The edits that made it are a hint, with which the code between them need not be parsed again.
func (r *Reparser) Parse(text *source.Text, edits ...source.Edit) (*Tree, error) {
	survey, err := admit(text)
	if err != nil {
		return nil, err
	}
	input := parserInput(text.Bytes())
	if !survey.balanced {
		mended := mend(input, survey.openBraces)
		return r.attempt(text, source.Apply(input, mended.edits...), &mended, nil)
	}
	tree, err := r.attempt(text, input, nil, edits)
	if err != nil || !tree.Broken() {
		return tree, err
	}
	if input = respelled(input, tree); input != nil {
		if second, err := r.attempt(text, input, nil, nil); err == nil && len(second.Errors) < len(tree.Errors) {
			return second, nil
		}
	}
	return tree, nil
}

func (r *Reparser) attempt(text *source.Text, input []byte, mended *mends, edits []source.Edit) (*Tree, error) {
	var old *sitter.Tree
	if r.clean != nil {
		old = r.clean.Copy()
		defer old.Close()
		editTree(old, r.cleanInput, input, edits)
	}
	parsed, err := parse(input, old)
	if err != nil {
		return nil, err
	}
	tree := flatten(parsed, text, mended)
	tree.Reparsed = old != nil
	if tree.Broken() && (mended == nil || parsed.RootNode().HasError()) {
		parsed.Close()
	} else {
		r.Close()
		r.clean, r.cleanInput = parsed, input
	}
	return tree, nil
}

// Fork gives a Reparser that starts from the same old tree, which the two share at no cost.
// Several goroutines can fork one that is otherwise at rest. A nil one gives an empty one.
func (r *Reparser) Fork() Reparser {
	if r == nil || r.clean == nil {
		return Reparser{}
	}
	return Reparser{r.clean.Copy(), r.cleanInput}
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
