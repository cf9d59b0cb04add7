package feature

import (
	"slices"

	"github.com/traitlens/traitlens/analysis/source"
)

// Observation is all that the features saw in some whole lines, at offsets from the first of them.
// It does not depend on what stands in other lines, and it never changes.
type Observation struct {
	Declarations []Declaration
	Errors       []source.Span
	marks        []mark
	shapes       []shape
}

// mark is one thing that a probe saw: a place and a number.
type mark struct {
	value      int64
	start, end int32
	detail     uint32 // for the words of a finding; it is not counted
	probe      uint8
	excused    bool // it counts, but a finding there would be unfair
}

func (m mark) span() source.Span { return source.Span{Start: int(m.start), End: int(m.end)} }

func (m mark) at(span source.Span) mark {
	m.start, m.end = int32(span.Start), int32(span.End)
	return m
}

// Declaration is a named type, a method or a constructor.
type Declaration struct {
	Name     string
	NameSpan source.Span
	IsType   bool
	// The rest is about methods. One without a body has no lines.
	Lines, Nesting, Complexity int
	Accessor                   bool   // a getter or setter of one statement
	CopyOf                     string // the earlier method in this text that has the same shape

	// depth counts the types round it, or is -1 for a method that belongs to no named type.
	depth int
}

// Shown reports whether a result lists it: a type, or a method with a body.
func (d Declaration) Shown() bool { return d.IsType || d.Lines > 0 }

// Inputs gives a method's figures under the ids of the features that sum them up.
func (d Declaration) Inputs() map[string]float64 {
	return map[string]float64{
		"method-length-mean": float64(d.Lines),
		"nesting-max":        float64(d.Nesting),
		"complexity-mean":    float64(d.Complexity),
	}
}

// After gives the observation with its places moved by an edit. What lay wholly in the replaced text is gone.
func (o *Observation) After(edit source.Edit) *Observation {
	moved := new(Observation)
	moved.add(o, func(s source.Span) (source.Span, bool) {
		return edit.Follow(s), s.Start < edit.Start || s.End > edit.End || edit.Start == edit.End
	})
	return moved
}

// Join makes one observation of neighbours.
func Join(parts []Part) *Observation {
	joined := new(Observation)
	for _, p := range parts {
		joined.add(p.Observation, func(s source.Span) (source.Span, bool) { return s.Shift(p.Offset - parts[0].Offset), true })
	}
	return joined
}

func (o *Observation) add(other *Observation, move func(source.Span) (moved source.Span, kept bool)) {
	o.marks = slices.Grow(o.marks, len(other.marks))
	for _, m := range other.marks {
		if span, kept := move(m.span()); kept {
			o.marks = append(o.marks, m.at(span))
		}
	}
	var kept bool
	for _, d := range other.Declarations {
		if d.NameSpan, kept = move(d.NameSpan); kept {
			o.Declarations = append(o.Declarations, d)
		}
	}
	for _, s := range other.shapes {
		if s.Span, kept = move(s.Span); kept {
			o.shapes = append(o.shapes, s)
		}
	}
	for _, e := range other.Errors {
		if e, kept = move(e); kept {
			o.Errors = append(o.Errors, e)
		}
	}
}
