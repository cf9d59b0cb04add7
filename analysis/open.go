package analysis

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Parts of about this size keep every core busy to the end, and each is parsed in the memory that the last one left warm.
const partBytes = 8 << 10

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
	if len(text) < 2*partBytes || syntax.CheckSize(d.text) != nil {
		return nil
	}
	parts := []segment{{length: len(text)}}
	for _, split := range syntax.Splits(text, len(text)/partBytes) {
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
	var (
		workers sync.WaitGroup
		taken   atomic.Int32
	)
	for range min(runtime.GOMAXPROCS(0), runtime.NumCPU(), len(parts)) {
		workers.Go(func() {
			defer func() { _ = recover() }() // the parse of the whole then meets the fault, on the caller's goroutine
			for i := int(taken.Add(1)) - 1; i < len(parts); i = int(taken.Add(1)) - 1 {
				if pieces[i] = d.observePart(parts[i]); pieces[i] == nil {
					taken.Add(int32(len(parts))) // the rest are of no use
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

// observePart gives nil for one that does not parse.
func (d *Document) observePart(part segment) []segment {
	tree, err := syntax.Parse(source.New(part.wrapped(d.text)))
	if err != nil {
		return nil
	}
	defer tree.Release()
	if tree.Broken() {
		return nil
	}
	mainType := d.options.mainType(tree)
	if part.Offset == 0 { // the part with the imports
		d.mainType = mainType
	}
	return part.observePieces(tree, d.options, mainType)
}
