package measure

import (
	"slices"
	"sync"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Scanner runs the probes over segments of one tree.
type Scanner struct {
	Tree *syntax.Tree
	// OnlyForRestyles runs just the probes of the topics that have one. The other topics then measure nothing.
	OnlyForRestyles bool

	// The segment that is being observed. The ends lie just past it.
	Span               source.Span
	FirstLine, EndLine int
	FirstNode, EndNode int
	Comments           []syntax.Comment // the author's own

	catalogue *Catalogue
	starter   Starter
	mainType  MainType
	scopes    []Scope
	cached    map[any]any // by Cached
	leftOut   []bool      // by line
	running   *Probe
	found     Observation // at offsets in the tree
}

var scanners = sync.Pool{New: func() any { return &Scanner{cached: map[any]any{}} }}

// NewScanner prepares to observe a tree, leaving out what stands in starter.
// The tree can be of a part of the file that has mainType.
func (c *Catalogue) NewScanner(tree *syntax.Tree, starter Starter, mainType MainType) *Scanner {
	s := scanners.Get().(*Scanner)
	s.Tree, s.OnlyForRestyles, s.catalogue, s.starter, s.mainType = tree, false, c, starter, mainType
	s.scopes, s.leftOut = scopesOf(tree, s.scopes), syntax.Zeroed(s.leftOut, len(tree.Lines))
	return s
}

// Release lets the scanner's memory serve another tree. Observations stay valid.
func (s *Scanner) Release() {
	s.Tree, s.starter, s.Comments = nil, nil, nil
	clear(s.cached)
	scanners.Put(s)
}

// A buffer with more marks than this is not kept for the next observation.
const keptMarks = 1 << 15

// Observe runs every probe over a span of whole lines.
func (s *Scanner) Observe(span source.Span) *Observation {
	if span.Start == span.End {
		return new(Observation)
	}
	s.Span, s.Comments = span, s.Tree.CommentsIn(span)
	s.FirstLine, s.EndLine = s.Tree.Text.LineOf(span.Start), s.Tree.Text.LineOf(span.End-1)+1
	s.FirstNode, s.EndNode = s.Tree.IndexFrom(span.Start), s.Tree.IndexFrom(span.End)
	// Room for the marks that code usually leaves: growing step by step costs a large file more than the probes do.
	room := 3*(s.EndLine-s.FirstLine) + (s.EndNode-s.FirstNode)/4
	s.found = Observation{marks: syntax.WithRoom(s.found.marks, room), Errors: slices.Clone(s.Tree.ErrorsIn(span))}
	s.leaveOutStarter()
	s.leaveOutGenerated()
	s.runProbes()

	found := s.found
	found.marks = byProbe(found.marks)
	if len(found.marks) > keptMarks {
		s.found.marks = nil
	}
	found.shift(-span.Start, -s.FirstLine)
	return &found
}

func (s *Scanner) runProbes() {
	for i := s.FirstNode; i < s.EndNode; i++ {
		n := s.Tree.Node(i)
		for _, p := range s.catalogue.onKind[n.Kind()] {
			if s.running = p; (!s.leftOut[n.Line()] || p.Everywhere) && s.runs(p) {
				p.Node(s, n)
			}
		}
	}
	for _, s.running = range s.catalogue.probes[1:] {
		if s.running.Segment != nil && s.runs(s.running) {
			s.running.Segment(s)
		}
	}
}

func (s *Scanner) runs(p *Probe) bool { return !s.OnlyForRestyles || p.forRestyles }

// MayCutAbove reports whether the topics measure a line the same without the lines above it.
func (s *Scanner) MayCutAbove(line int) bool {
	return !slices.ContainsFunc(s.catalogue.Topics, func(t *Topic) bool { return t.TiesToAbove != nil && t.TiesToAbove(s, line) })
}

// Mark leaves a mark of the probe that is running. The pointer is valid until the next one.
func (s *Scanner) Mark(span source.Span, value int) *Mark { return s.MarkFor(s.running, span, value) }

// MarkFor leaves a mark of another probe.
func (s *Scanner) MarkFor(p *Probe, span source.Span, value int) *Mark {
	s.found.marks = append(s.found.marks, Mark{Value: int64(value), probe: p.index()}.At(span))
	return &s.found.marks[len(s.found.marks)-1]
}

// LastMark is the latest mark of the running probe in this segment, or nil.
func (s *Scanner) LastMark() *Mark {
	for i := len(s.found.marks) - 1; i >= 0; i-- {
		if s.found.marks[i].probe == s.running.id {
			return &s.found.marks[i]
		}
	}
	return nil
}

// Record leaves a record of the probe that is running.
func (s *Scanner) Record(span source.Span, key uint64, data any) {
	s.RecordFor(s.running, span, key, data)
}

// RecordFor leaves a record of another probe.
func (s *Scanner) RecordFor(p *Probe, span source.Span, key uint64, data any) {
	s.found.records = append(s.found.records, Record{span, key, data, int32(s.Tree.Text.LineOf(span.Start)), p.index(), p.Summed})
}

// Between spans two nodes and what lies between them.
func Between(first, last syntax.Node) source.Span {
	return source.Span{Start: first.Start(), End: last.End()}
}

// LeftOut reports whether a line is not the author's: starter code, or a generated member.
func (s *Scanner) LeftOut(line int) bool { return s.leftOut[line] }

func (s *Scanner) leaveOut(first, last int) {
	for line := first; line <= last; line++ {
		s.leftOut[line] = true
	}
}

// hasOwnLines reports whether no other code shares a line with a node.
func hasOwnLines(n syntax.Node) bool {
	next := n.TokenAfter()
	return !n.FollowsOnLine() && (!next.Exists() || next.Line() > n.EndLine())
}

var codeLines = &Probe{Segment: func(s *Scanner) {
	for i := s.FirstLine; i < s.EndLine; i++ {
		if line := s.Tree.Lines[i]; line.Code && line.Start < line.End && !s.leftOut[i] {
			s.Mark(source.Span{Start: int(line.Start), End: int(line.End)}, 1)
		}
	}
}}
