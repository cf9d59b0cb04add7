package analysis

import (
	"errors"
	"math"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Document is an open buffer, measured in proportion to each edit. It is not safe for concurrent use.
//
// A keystroke reparses only its segment (keystroke.go), and the debounce the whole buffer (reparse.go).
type Document struct {
	text     *source.Text
	options  Options
	mainType measure.MainType // as of the last reparse
	segments []segment        // they cover the text
	totals   *measure.Totals
	limit    error // the one that the text is over; there is then one segment, with nothing observed

	version, reparsed int // the number of edits so far, and at the last BeginReparse
	firstEdited       int // no earlier segment has edits

	result, glance *Result // nil after an edit
	parts          []measure.Part
	declarations   []Declaration
	// sameOutline is set while the declarations and the second passes of the last result hold for the segments.
	sameOutline bool
}

// Open measures a buffer, and keeps text. A buffer is never judged not to be Java.
func Open(text []byte, options Options) *Document {
	d := &Document{text: source.New(text), options: options}
	d.reparseNow()
	return d
}

// Text is the buffer as it stands.
func (d *Document) Text() *source.Text { return d.text }

// Edit changes the buffer. The span lies within Text. Measuring waits for Result.
func (d *Document) Edit(edit source.Edit) {
	// A line end that is added after a CR becomes one with it.
	from := edit.Start
	if from > 0 && d.text.Bytes()[from-1] == '\r' {
		from--
	}
	i := d.merge(d.segmentAt(from), d.segmentAt(edit.End))
	lines := d.text.Lines()
	d.text.Edit(edit)
	d.version, d.result, d.glance, d.firstEdited = d.version+1, nil, nil, min(d.firstEdited, i)

	edited := &d.segments[i]
	d.moveDeclarations(edited.Offset, edit)
	edited.length += edit.Growth()
	if d.limit == nil {
		edited.edits = append(edited.edits, source.Edit{Span: edit.Shift(-edited.Offset), Text: edit.Text})
	}
	growth, newLines := edit.Growth(), d.text.Lines()-lines
	for i++; i < len(d.segments); i++ {
		d.segments[i].Offset += growth
		d.segments[i].Line += newLines
	}
}

func (d *Document) segmentAt(offset int) int { return segmentAt(d.segments, offset) }

func segmentAt(segments []segment, offset int) int {
	after, _ := slices.BinarySearchFunc(segments, offset+1, func(s segment, at int) int { return s.Offset - at })
	return after - 1
}

// merge makes one segment of those that an edit crosses, and gives its index.
func (d *Document) merge(first, last int) int {
	if first == last {
		return first
	}
	merged := segment{Part: d.segments[first].Part, before: d.segments[first].before, after: d.segments[last].after}
	var parts []measure.Part
	for _, s := range d.segments[first : last+1] {
		merged.length += s.length
		s.Observation = s.held()
		parts = append(parts, s.Part)
	}
	merged.Observation = measure.Join(parts)
	d.replace(first, last+1, merged)
	return first
}

// replace puts new segments in the place of old ones, and keeps the totals in step.
func (d *Document) replace(from, to int, segments ...segment) {
	d.keepOutline(d.segments[from:to], segments)
	for _, s := range d.segments[from:to] {
		d.totals.Remove(s.Observation)
	}
	for _, s := range segments {
		d.totals.Add(s.Observation)
	}
	d.segments = slices.Replace(d.segments, from, to, segments...)
}

// refuse drops all measurements, because the text is over a limit.
func (d *Document) refuse(limit error) {
	nothing := segment{Part: measure.Part{Observation: new(measure.Observation)}, length: len(d.text.Bytes())}
	d.limit, d.segments, d.totals, d.sameOutline = limit, []segment{nothing}, style.Catalogue.NewTotals(), false
}

// Result measures the segments that were edited; a second call is free.
// Its Summary stays valid for good, and the rest until the next Edit or Commit.
func (d *Document) Result() *Result {
	if d.result != nil {
		return d.result
	}
	if d.measureEdits(); d.limit != nil {
		d.result = skipped(d.text, overLimit(d.limit))
		return d.result
	}
	d.parts = appendParts(d.parts[:0], d.segments)
	result := resultOf(d.totals.Read(d.text, d.parts), d.segments, d.options, d.declarations)
	result.mainType = d.mainType
	d.declarations, d.result, d.glance, d.sameOutline = result.Declarations, unlessSkipped(result), nil, true
	return d.result
}

func (d *Document) measureEdits() {
	if err := syntax.CheckSize(d.text); err != nil {
		d.refuse(err)
	} else if d.limit != nil && d.firstEdited < len(d.segments) && !errors.Is(d.limit, syntax.ErrTooSlow) {
		d.reparseNow() // ErrTooSlow is costly to find again, and waits for the next reparse
	}
	// From the end, because a segment can fall into several.
	for i := len(d.segments) - 1; i >= d.firstEdited && d.limit == nil; i-- {
		if len(d.segments[i].edits) > 0 {
			d.remeasure(i)
		}
	}
	d.firstEdited = math.MaxInt
}
