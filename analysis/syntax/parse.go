// Package syntax parses Java with tree-sitter, and hands on the tree as a flat array.
package syntax

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
	"time"
	"unicode/utf8"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/java"

	"github.com/traitlens/traitlens/analysis/source"
)

// The limits lie well above real code, and bound the time and memory of a parse.
const (
	MaxBytes   = 4 << 20
	MaxLines   = 200_000
	MaxTokens  = 500_000 // comments among them
	MaxNesting = 1000    // of brackets
	// MaxAngles bounds a<b<c<…, which the parser resolves in one step of quadratic size that no time limit can stop.
	MaxAngles = 100

	// Other broken input takes quadratic time. The parser works in turns and gets the text a chunk at a time.
	// A chunk of real code takes a few milliseconds, so the limit holds on a slow and busy machine too.
	chunkBytes   = 16 << 10
	turn         = 250 * time.Millisecond
	turnsInChunk = 3
	minTurns     = 4
	maxTurns     = 40
)

// The limits, as errors.
var (
	ErrTooLarge      = fmt.Errorf("larger than %d MiB", MaxBytes>>20)
	ErrTooManyLines  = fmt.Errorf("more than %d,000 lines", MaxLines/1000)
	ErrTooManyTokens = fmt.Errorf("more than %d,000 tokens", MaxTokens/1000)
	ErrTooDeep       = fmt.Errorf("brackets nested more than %d deep", MaxNesting)
	ErrTooManyAngles = fmt.Errorf("more than %d open < in a row", MaxAngles)
	ErrTooSlow       = errors.New("it takes too long to parse")
)

var parsers = sync.Pool{New: func() any {
	parser := sitter.NewParser()
	parser.SetLanguage(java.GetLanguage())
	parser.SetOperationLimit(int(turn.Microseconds()))
	return parser
}}

// CheckSize checks the limits that cost nothing to check.
func CheckSize(text *source.Text) error {
	if len(text.Bytes()) > MaxBytes {
		return ErrTooLarge
	} else if text.Lines() > MaxLines {
		return ErrTooManyLines
	}
	return nil
}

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
func (r *Reparser) Parse(text *source.Text) (*Tree, error) {
	if err := CheckSize(text); err != nil {
		return nil, err
	}
	survey := surveyOf(text.Bytes())
	switch {
	case survey.deepest > MaxNesting:
		return nil, ErrTooDeep
	case survey.mostAngles > MaxAngles:
		return nil, ErrTooManyAngles
	case survey.tokens > MaxTokens:
		return nil, ErrTooManyTokens
	}
	input := parserInput(text.Bytes())
	if !survey.balanced {
		mended := mend(input, survey.openBraces)
		return r.attempt(text, source.Apply(input, mended.edits...), &mended)
	}
	tree, err := r.attempt(text, input, nil)
	if err != nil || !tree.Broken() {
		return tree, err
	}
	if input = respelled(input, tree); input != nil {
		if second, err := r.attempt(text, input, nil); err == nil && len(second.Errors) < len(tree.Errors) {
			return second, nil
		}
	}
	return tree, nil
}

func (r *Reparser) attempt(text *source.Text, input []byte, mended *mends) (*Tree, error) {
	var old *sitter.Tree
	if r.clean != nil {
		old = r.clean.Copy()
		defer old.Close()
		editTree(old, editBetween(r.cleanInput, input))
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

func editBetween(before, after []byte) sitter.EditInput {
	point := func(text []byte) sitter.Point {
		return sitter.Point{
			Row:    uint32(bytes.Count(text, []byte{'\n'})),
			Column: uint32(len(text) - 1 - bytes.LastIndexByte(text, '\n')),
		}
	}
	edit := source.Difference(before, after)
	newEnd := edit.Start + len(edit.Text)
	return sitter.EditInput{
		StartIndex: uint32(edit.Start), OldEndIndex: uint32(edit.End), NewEndIndex: uint32(newEnd),
		StartPoint: point(before[:edit.Start]), OldEndPoint: point(before[:edit.End]), NewEndPoint: point(after[:newEnd]),
	}
}

var letterOfSize = [...]string{1: "x", 3: "字"}

// parserInput is a copy of text in which bytes that trip the grammar are replaced, so that every offset holds.
func parserInput(text []byte) []byte {
	input := bytes.Clone(text)
	for i := 0; i < len(input); i++ {
		for i+8 < len(input) && isPlain(binary.LittleEndian.Uint64(input[i:])) {
			i += 8
		}
		switch c := input[i]; {
		case c == '\r' && (i+1 == len(input) || input[i+1] != '\n'):
			input[i] = '\n'
		case c == 0:
			input[i] = ' '
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRune(input[i:])
			if r == utf8.RuneError { // most often an accented letter in another encoding
				copy(input[i:], letterOfSize[size])
			} else if r == '\uFEFF' {
				copy(input[i:], "   ")
			}
			i += size - 1
		}
	}
	return input
}

// isPlain reports whether eight bytes all lie between 14 and 127. Most do, and need no look one by one.
func isPlain(eight uint64) bool { return (eight|(eight-0x0E0E0E0E0E0E0E0E))&0x8080808080808080 == 0 }
