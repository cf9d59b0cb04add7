package clones

import (
	"iter"
	"sync"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
)

// A clone is a fragment with the same shape as an earlier one, its original.
type clone struct {
	source.Span
	fragment
	original original
}

type original struct {
	measure.Location
	offset int // only within the same file
	method string
	lines  int
}

// The clone index of one file is made on every keystroke, so its memory is reused.
var cloneIndexes = sync.Pool{New: func() any { return map[uint64]original{} }}

// clonesIn gives the outermost clones of a file in text order. Their originals lie in it or in earlier files.
func clonesIn(file *measure.Digest, earlier measure.Earlier) iter.Seq[clone] {
	return func(yield func(clone) bool) {
		seen := cloneIndexes.Get().(map[uint64]original)
		defer cloneIndexes.Put(seen)
		clear(seen)
		lastEnd, lastLine := 0, -1 // of the latest clone
		for r := range file.Records(fragments) {
			c := clone{Span: r.Span, fragment: *r.Data.(*fragment)}
			if data, at, found := earlier.Match(r); found {
				c.original = original{Location: at, method: data.(*fragment).method, lines: data.(*fragment).lines}
			} else if first, known := seen[r.Key]; known {
				c.original = first
			} else {
				seen[r.Key] = original{measure.Location{Line: int(r.Line) + 1}, r.Start, c.method, c.lines}
				continue
			}
			if r.Start < lastEnd {
				continue
			}
			c.codeLines -= measure.OneIf(int(r.Line) == lastLine) // the line that they share is counted already
			if lastEnd, lastLine = r.End, int(r.Line)+c.lines-1; !yield(c) {
				return
			}
		}
	}
}
