// Package syntax parses Java with tree-sitter, and hands on the tree as a flat array.
package syntax

import (
	"bytes"
	"context"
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
	MaxTokens  = 1_000_000
	MaxNesting = 1000 // of brackets

	// Some broken input takes quadratic time and memory. The parser gets the text a chunk at a time, and is
	// stopped when it does not reach the next one, which takes a few milliseconds on real code.
	chunkBytes  = 16 << 10
	turn        = 150 * time.Millisecond
	stalledTurn = 3
	maxTurns    = 100
)

// The limits, as errors.
var (
	ErrTooLarge      = fmt.Errorf("larger than %d MiB", MaxBytes>>20)
	ErrTooManyTokens = fmt.Errorf("more than %d million tokens", MaxTokens/1_000_000)
	ErrTooDeep       = fmt.Errorf("brackets nested more than %d deep", MaxNesting)
	ErrTooSlow       = errors.New("it takes too long to parse")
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
func (r *Reparser) Parse(text *source.Text) (*Tree, error) {
	if len(text.Bytes()) > MaxBytes {
		return nil, ErrTooLarge
	}
	survey := surveyOf(text.Bytes())
	if survey.deepest > MaxNesting {
		return nil, ErrTooDeep
	} else if survey.tokens > MaxTokens {
		return nil, ErrTooManyTokens
	}
	input := parserInput(text.Bytes())
	tree, err := r.attempt(text, input, survey.balanced)
	if err != nil || len(tree.Errors) == 0 || !tree.Balanced {
		return tree, err
	}
	if input = respelled(input, tree); input != nil {
		if second, err := r.attempt(text, input, true); err == nil && len(second.Errors) < len(tree.Errors) {
			return second, nil
		}
	}
	return tree, nil
}

func (r *Reparser) attempt(text *source.Text, input []byte, balanced bool) (*Tree, error) {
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
	tree := flatten(parsed, text)
	tree.Balanced, tree.Reparsed = balanced, old != nil
	if tree.Broken() {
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
	// A parse that runs out of time goes on where it stopped. Cancelling its context would poison the parser.
	for turns, stalled := 0, 0; turns < maxTurns && stalled < stalledTurn; turns++ {
		before := reached
		if tree, err := parser.ParseInputCtx(context.Background(), old, chunks); err == nil {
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
		switch c := input[i]; {
		case c > '\r' && c < utf8.RuneSelf:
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
	// The lexer would read to the end of the text for each comment that is never closed.
	for rest := input[max(bytes.LastIndex(input, []byte("*/")), 0):]; ; {
		i := bytes.Index(rest, []byte("/*"))
		if i < 0 {
			return input
		}
		rest = rest[i+1:]
		rest[0] = '#'
	}
}
