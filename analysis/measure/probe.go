package measure

import (
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// A Probe is one way to observe code. It leaves marks, and features are read from the histogram of their values.
// A probe with no function of its own gets its marks from another that has the facts at hand.
type Probe struct {
	On   syntax.Set
	Node func(*Scanner, syntax.Node) // called on each node of those kinds
	// Everywhere has Node also called on code that is not the author's.
	Everywhere bool
	// Summed is set where a second pass or a project's values read its records.
	Summed bool
	// Segment is called once for all the lines that are observed, after every Node.
	Segment func(*Scanner)
	// File is a second pass, which appends the marks that no one segment can know. Its values follow from
	// nothing but the outline (see SameOutline).
	File func(*File, []Mark) []Mark

	// A catalogue sets these.
	id          uint8 // from 1
	ranked      uint8 // from 1, among those that a quantile is read from
	forRestyles bool  // it is the engine's, or its topic has a restyle
}

// OnNodes is the probe that looks at every node of some kinds.
func OnNodes(kinds syntax.Set, look func(*Scanner, syntax.Node)) *Probe {
	return &Probe{On: kinds, Node: look}
}

// Each is the probe that marks every node of some kinds, at its first token.
func Each(kinds syntax.Set) *Probe {
	return OnNodes(kinds, func(s *Scanner, n syntax.Node) { s.Mark(n.FirstToken().Span(), 1) })
}

func (p *Probe) index() uint8 {
	if p.id == 0 {
		panic("a probe is used that its topic does not list")
	}
	return p.id
}

// Mark is one thing that a probe saw: a place and a number.
type Mark struct {
	Value      int64
	start, end int32
	Detail     uint32 // for the words of a finding; it is not counted
	probe      uint8
	Excused    bool // it counts, but a finding there would be unfair
}

// Span is the mark's place.
func (m Mark) Span() source.Span { return source.Span{Start: int(m.start), End: int(m.end)} }

// At gives the mark at another place.
func (m Mark) At(span source.Span) Mark {
	m.start, m.end = int32(span.Start), int32(span.End)
	return m
}

// Record is something that a probe saw and that is compared with others, in its file or across a project.
// Unlike marks, records are few, and they are kept when the text is not.
type Record struct {
	source.Span
	Key  uint64 // equal for records that match
	Data any    // the probe's own; it never changes
	Line int32  // on which it starts, from 0

	probe  uint8
	summed bool // as its probe is
}

// OneIf is 1 for true and 0 for false.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
