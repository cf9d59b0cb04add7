package analysis

import (
	"runtime"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Reparse is the work at the end of a debounce: the whole buffer is parsed and cut anew.
type Reparse struct {
	version int
	text    *source.Text
	options Options
	old     []segment // nil if there are none worth keeping
	// mainType is that of the old segments, and then of the new.
	mainType measure.MainType

	// What Run found. With neither segments nor a limit, the old segments are better.
	segments []segment
	totals   *measure.Totals
	limit    error
}

// BeginReparse takes a snapshot for the reparse of the whole buffer, or gives nil if nothing was edited since the last.
func (d *Document) BeginReparse() *Reparse {
	if d.reparsed == d.version {
		return nil
	}
	d.Result()
	d.reparsed = d.version
	r := d.reparse(d.text.Clone())
	if d.limit == nil {
		r.old = slices.Clone(d.segments)
	}
	return r
}

func (d *Document) reparse(text *source.Text) *Reparse {
	return &Reparse{version: d.version, text: text, options: d.options, mainType: d.mainType}
}

func (d *Document) reparseNow() {
	r := d.reparse(d.text)
	r.run(runtime.GOMAXPROCS(0))
	d.Commit(r)
}

// A broken segment larger than this is worth cutting up even by a tree with errors.
const largeSegment = 16 << 10

// Run does the work. It does not touch the Document, so it can run beside further edits.
func (r *Reparse) Run() { r.run(1) }

func (r *Reparse) run(workers int) {
	// An open bracket cannot be valid Java, and it does less harm in its segment than in a parse of everything.
	if r.old != nil && !syntax.Balanced(r.text.Bytes()) &&
		!slices.ContainsFunc(r.old, func(s segment) bool { return s.state != clean && s.length > largeSegment }) {
		return
	}
	if slices.ContainsFunc(r.old, func(s segment) bool { return s.huge() }) {
		hugeSegments.Lock()
		defer hugeSegments.Unlock()
	}
	known := memoryOf(r.text, r.old, r.mainType)
	if segments, mainType := known.observeInParts(r.text, r.options, workers); segments != nil {
		r.segments, r.totals, r.mainType = segments, totalsOf(segments), mainType
		return
	}
	tree, err := syntax.Parse(r.text)
	if r.limit = err; err != nil {
		return
	}
	defer tree.Release()
	segments, mainType := known.observe(tree, r.options)
	if tree.Broken() && losesOne(declarationsIn(segments), declarationsIn(r.old)) {
		return
	}
	r.segments, r.totals, r.mainType = segments, totalsOf(segments), mainType
}

func declarationsIn(segments []segment) []Declaration {
	return slices.Collect(measure.Declarations(appendParts(nil, segments)))
}

// Commit takes over a finished Reparse, unless the buffer was edited meanwhile.
// It reports whether it did.
func (d *Document) Commit(r *Reparse) bool {
	if r.version != d.version {
		return false
	}
	if r.limit != nil {
		d.refuse(r.limit)
		d.result, d.glance = skipped(d.text, overLimit(d.limit)), nil
	} else if r.segments != nil {
		d.limit, d.segments, d.totals, d.mainType, d.result = nil, r.segments, r.totals, r.mainType, nil
		d.glance, d.sameOutline = nil, false
	}
	return true
}
