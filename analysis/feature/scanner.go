package feature

import (
	"slices"
	"sync"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// A probe is one way to observe code. It leaves marks, and features are read from the histogram of their values.
// A probe with no function of its own is filled by another that has the facts at hand.
type probe struct {
	id uint8

	on     syntax.Set
	node   func(*Scanner, syntax.Node) // called on each node of those kinds
	once   func(*Scanner)              // called once for the lines that are observed
	across func(*File, []mark) []mark  // a cheap second pass that appends what no one segment can know
}

var probes []*probe

func newProbe(p probe) *probe {
	p.id = uint8(len(probes))
	probes = append(probes, &p)
	return &p
}

func onNodes(kinds syntax.Set, look func(*Scanner, syntax.Node)) *probe {
	return newProbe(probe{on: kinds, node: look})
}

// each is the probe that marks every node of some kinds, at its first token.
func each(kinds syntax.Set) *probe {
	return onNodes(kinds, func(s *Scanner, n syntax.Node) { s.note(n.FirstToken().Span(), 1) })
}

func tally() *probe { return newProbe(probe{}) }

var probesOfKind = sync.OnceValue(func() *[syntax.Kinds][]*probe {
	var table [syntax.Kinds][]*probe
	for _, p := range probes {
		for kind := range syntax.Kinds {
			if p.on.Has(kind) {
				table[kind] = append(table[kind], p)
			}
		}
	}
	return &table
})

// Scanner observes parts of one tree.
type Scanner struct {
	tree    *syntax.Tree
	starter Starter
	scopes  []scope
	aligned []alignedToken

	// What is being observed.
	span               source.Span
	firstLine, endLine int
	firstNode, endNode int
	comments           []syntax.Comment
	leftOut            []bool // by line: starter code and generated members
	running            *probe
	found              Observation
	lastStatement      struct{ line, mark int }
	subtrees           []subtree
}

var scanners = sync.Pool{New: func() any { return new(Scanner) }}

// NewScanner prepares to observe a tree, leaving out what stands in starter.
func NewScanner(tree *syntax.Tree, starter Starter) *Scanner {
	s := scanners.Get().(*Scanner)
	s.tree, s.starter = tree, starter
	s.scopes = scopesOf(tree, s.scopes)
	s.aligned = alignedTokens(tree)
	s.leftOut = zeroed(s.leftOut, len(tree.Lines))
	return s
}

// zeroed gives n zero values, in buffer if there is room.
func zeroed[T any](buffer []T, n int) []T {
	clear(buffer[:min(n, cap(buffer))])
	return syntax.WithRoom(buffer, n)[:n]
}

// Release lets the scanner's memory serve another tree. Observations stay valid.
func (s *Scanner) Release() {
	s.tree, s.starter, s.comments = nil, nil, nil
	scanners.Put(s)
}

// A buffer with more marks than this goes to the observation, and is neither copied nor kept.
const keptMarks = 1 << 15

// Observe runs every probe over a span of whole lines.
func (s *Scanner) Observe(span source.Span) *Observation {
	s.span, s.comments = span, s.tree.CommentsIn(span)
	s.firstLine, s.endLine = s.tree.Text.LineOf(span.Start), s.tree.Text.LineOf(max(span.End-1, span.Start))+1
	s.firstNode, s.endNode = s.tree.IndexFrom(span.Start), s.tree.IndexFrom(span.End)
	// Room for the marks that code usually leaves: growing step by step costs a large file more than the probes do.
	room := 3*(s.endLine-s.firstLine) + (s.endNode-s.firstNode)/4
	s.found, s.lastStatement.line = Observation{marks: syntax.WithRoom(s.found.marks, room)}, -1
	if span.Start == span.End {
		return new(Observation)
	}
	if s.starter != nil {
		s.leaveOutStarter()
	}
	s.leaveOutGenerated()
	table := probesOfKind()
	for i := s.firstNode; i < s.endNode; i++ {
		n := s.tree.Node(i)
		if interested := table[n.Kind()]; len(interested) > 0 && !s.leftOut[n.Line()] {
			for _, s.running = range interested {
				s.running.node(s, n)
			}
		}
	}
	for _, s.running = range probes {
		if s.running.once != nil {
			s.running.once(s)
		}
	}
	found := s.found
	if len(found.marks) > keptMarks {
		s.found.marks = nil
	} else {
		found.marks = slices.Clone(found.marks)
	}
	for _, e := range s.tree.ErrorsIn(span) {
		found.Errors = append(found.Errors, s.relative(e))
	}
	return &found
}

// leaveOut hides lines from the probes.
func (s *Scanner) leaveOut(first, last int) {
	for line := first; line <= last; line++ {
		s.leftOut[line] = true
	}
}

// hasOwnLines reports whether no other code shares a line with a node.
func hasOwnLines(n syntax.Node) bool {
	next := n.TokenAfter()
	return !followsOnLine(n) && (!next.Exists() || next.Line() > n.EndLine())
}

func (s *Scanner) relative(span source.Span) source.Span { return span.Shift(-s.span.Start) }

// note leaves a mark of the probe that is running.
func (s *Scanner) note(span source.Span, value int) *mark { return s.noteFor(s.running, span, value) }

// noteFor leaves a mark. The pointer is valid until the next one.
func (s *Scanner) noteFor(p *probe, span source.Span, value int) *mark {
	s.found.marks = append(s.found.marks, mark{value: int64(value), probe: p.id}.at(s.relative(span)))
	return &s.found.marks[len(s.found.marks)-1]
}

func between(first, last syntax.Node) source.Span {
	return source.Span{Start: first.Start(), End: last.End()}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
