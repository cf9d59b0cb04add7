package measure

import (
	"slices"

	"github.com/traitlens/traitlens/analysis/source"
)

// Observation is all that the probes saw in some whole lines, at offsets from the first of them.
// It does not depend on what stands in other lines, and it never changes.
type Observation struct {
	Declarations []Declaration
	Errors       []source.Span
	marks        []Mark
	records      []Record
}

// After gives the observation with its places moved by an edit. What lay wholly in the replaced text is gone.
func (o *Observation) After(edit source.Edit) *Observation {
	moved := new(Observation)
	moved.add(o, 0, func(s source.Span) (source.Span, bool) {
		return edit.Follow(s), s.Start < edit.Start || s.End > edit.End || edit.Start == edit.End
	})
	return moved
}

// Join makes one observation of neighbours.
func Join(parts []Part) *Observation {
	joined := new(Observation)
	for _, p := range parts {
		joined.add(p.Observation, p.Line-parts[0].Line, shiftBy(p.Offset-parts[0].Offset))
	}
	return joined
}

// shift moves all places, in the memory where they are.
func (o *Observation) shift(bytes, lines int) {
	if old := *o; bytes != 0 {
		*o = Observation{o.Declarations[:0], o.Errors[:0], o.marks[:0], o.records[:0]}
		o.add(&old, lines, shiftBy(bytes))
	}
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
