package analysis

import (
	"runtime"
	"slices"
	"sync"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// A part smaller than this parses in less time than another core takes to wake.
const smallestPart = 16 << 10

// Open measures a buffer, and keeps text. A buffer is never judged not to be Java.
func Open(text []byte, options Options) *Document {
	d := &Document{text: source.New(text), options: options}
	if segments := d.observeInParallel(); segments != nil {
		d.segments, d.totals = segments, totalsOf(segments)
		d.reparsed = -1 // there is no tree of the whole yet
	} else {
		d.reparseNow()
	}
	return d
}

// observeInParallel parses and observes a large text on every core. It gives nil unless all parts parse.
func (d *Document) observeInParallel() []segment {
	text := d.text.Bytes()
	cores := min(runtime.GOMAXPROCS(0), len(text)/smallestPart)
	if cores < 2 || syntax.CheckSize(d.text) != nil {
		return nil
	}
	parts := []segment{{length: len(text)}}
	for _, split := range syntax.Splits(text, cores) {
		last, next := &parts[len(parts)-1], segment{length: len(text) - split.Offset}
		next.Offset, next.Line, last.length = split.Offset, d.text.LineOf(split.Offset), split.Offset-last.Offset
		if split.Header != (source.Span{}) {
			last.after, next.before = closings[:2], string(d.text.Slice(split.Header))+"\n"
		}
		parts = append(parts, next)
	}
	if len(parts) == 1 {
		return nil
	}
	pieces := make([][]segment, len(parts))
	var workers sync.WaitGroup
	for i, part := range parts {
		workers.Go(func() {
			defer func() { _ = recover() }() // the parse of the whole then meets the fault, on the caller's goroutine
			tree, err := syntax.Parse(source.New(part.wrapped(d.text)))
			if err == nil {
				defer tree.Release()
				if !tree.Broken() {
					if i == 0 { // the part with the imports
						d.mainType = d.options.mainType(tree)
					}
					pieces[i] = part.observePieces(tree, d.options, d.options.mainType(tree))
				}
			}
		})
	}
	workers.Wait()
	if slices.ContainsFunc(pieces, func(p []segment) bool { return p == nil }) {
		return nil
	}
	return slices.Concat(pieces...)
}
