package measure

import (
	"reflect"
	"slices"
	"sort"

	"github.com/traitlens/traitlens/analysis/source"
)

// Observation is all that the probes saw in some whole lines, at offsets from the first of them.
// It does not depend on what stands in other lines, and it never changes.
type Observation struct {
	Declarations []Declaration
	Errors       []source.Span
	marks        []Mark // by probe, and then in the order in which it left them
	records      []Record
}

// After gives the observation with its places moved by an edit. What lay wholly in the replaced text is gone.
func (o *Observation) After(edit source.Edit) *Observation {
	moved := new(Observation)
	moved.add(o, 0, func(s source.Span) (source.Span, bool) {
		return edit.Follow(s), s.Start < edit.Start || s.End > edit.End || edit.Start == edit.End
	})
	for i, d := range moved.Declarations {
		moved.Declarations[i].Readability = slices.Clone(d.Readability) // its identity says that the segment is unchanged
	}
	return moved
}

// SameOutline reports whether two observations have the same declarations, but for a method's figures, and the same
// Summed records, but for their offsets. Second passes then find the same values in both.
func (o *Observation) SameOutline(other *Observation) bool {
	alike := func(a, b Declaration) bool {
		return a.Name == b.Name && a.IsType == b.IsType && a.Depth == b.Depth && a.Shown() == b.Shown()
	}
	summed := func(records []Record) []Record {
		return slices.DeleteFunc(slices.Clone(records), func(r Record) bool { return !r.summed })
	}
	return slices.EqualFunc(o.Declarations, other.Declarations, alike) &&
		slices.EqualFunc(summed(o.records), summed(other.records), func(a, b Record) bool {
			return a.probe == b.probe && a.Key == b.Key && a.Line == b.Line && reflect.DeepEqual(a.Data, b.Data)
		})
}

// Join makes one observation of neighbours.
func Join(parts []Part) *Observation {
	joined := new(Observation)
	for _, p := range parts {
		joined.add(p.Observation, p.Line-parts[0].Line, shiftBy(p.Offset-parts[0].Offset))
	}
	joined.marks = byProbe(joined.marks)
	return joined
}

// byProbe gives a sorted copy of marks, by a counting sort.
func byProbe(marks []Mark) []Mark {
	var next [1 << 8]int32
	last := uint8(0)
	for i := range marks {
		next[marks[i].probe]++
		last = max(last, marks[i].probe)
	}
	for id, start := 0, int32(0); id <= int(last); id++ {
		next[id], start = start, start+next[id]
	}
	sorted := make([]Mark, len(marks))
	for _, m := range marks {
		sorted[next[m.probe]] = m
		next[m.probe]++
	}
	return sorted
}

func (o *Observation) marksOf(id uint8) []Mark {
	marks := o.marks[sort.Search(len(o.marks), func(i int) bool { return o.marks[i].probe >= id }):]
	return marks[:sort.Search(len(marks), func(i int) bool { return marks[i].probe > id })]
}

// shift moves all places, in the memory where they are.
func (o *Observation) shift(bytes, lines int) {
	if bytes == 0 {
		return
	}
	marks := o.marks
	for i := range marks { // they are most of it
		marks[i].start += int32(bytes)
		marks[i].end += int32(bytes)
	}
	old := Observation{o.Declarations, o.Errors, nil, o.records}
	*o = Observation{o.Declarations[:0], o.Errors[:0], marks, o.records[:0]}
	o.add(&old, lines, shiftBy(bytes))
}

func shiftBy(bytes int) func(source.Span) (source.Span, bool) {
	return func(s source.Span) (source.Span, bool) { return s.Shift(bytes), true }
}

func (o *Observation) add(other *Observation, lines int, move func(source.Span) (moved source.Span, kept bool)) {
	o.marks = slices.Grow(o.marks, len(other.marks))
	for _, m := range other.marks {
		if span, kept := move(m.Span()); kept {
			o.marks = append(o.marks, m.At(span))
		}
	}
	var kept bool
	for _, d := range other.Declarations {
		if d.NameSpan, kept = move(d.NameSpan); kept {
			o.Declarations = append(o.Declarations, d)
		}
	}
	for _, r := range other.records {
		if r.Span, kept = move(r.Span); kept {
			r.Line += int32(lines)
			o.records = append(o.records, r)
		}
	}
	for _, e := range other.Errors {
		if e, kept = move(e); kept {
			o.Errors = append(o.Errors, e)
		}
	}
}
