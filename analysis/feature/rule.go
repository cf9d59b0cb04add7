package feature

import (
	"iter"

	"github.com/traitlens/traitlens/analysis/source"
)

// Rule is a kind of finding.
type Rule struct {
	ID      string
	About   string // one sentence on what it points at
	Fix     string // the title of its quick fix; empty if it has none
	Feature *Feature
	// Deletes is set where the fix loses text, so that it is only made when asked for by itself.
	Deletes bool
	// NeedsBalance is set where one unclosed brace would make the rule wrong in all that follows.
	NeedsBalance bool

	lapses func(*File) iter.Seq[Lapse]
	fix    func(e *Editor, place source.Span) []source.Edit
	reach  func(e *Editor, place source.Span) source.Span // nil where that is the place
}

// Rules lists the eight kinds of finding.
var Rules = linked(braceUseRule, bracePlacementRule, indentationRule, operatorSpacingRule,
	multiStatementRule, namingRule, commentedCodeRule, DuplicationRule)

func linked(rules ...*Rule) []*Rule {
	for _, r := range rules {
		r.Feature = ByID(r.ID)
	}
	return rules
}

// Lapse is a place that a rule points at.
type Lapse struct {
	Place   source.Span
	Message string
	// For a copy, Origin is the line of its first occurrence, from 1.
	Origin int
}

// Lapses gives the places in a file, in no order.
func (r *Rule) Lapses(f *File) iter.Seq[Lapse] { return r.lapses(f) }

// Edits gives the quick fix of a place in text order, or nil if there is none.
func (r *Rule) Edits(e *Editor, place source.Span) []source.Edit {
	if r.fix == nil {
		return nil
	}
	edits := r.fix(e, place)
	source.Sort(edits)
	return edits
}

// Reach is the code that the fix of a place is worked out from. The editor's tree must hold all of it.
func (r *Rule) Reach(e *Editor, place source.Span) source.Span {
	if r.reach == nil {
		return place
	}
	return r.reach(e, place)
}

// rule completes the rule that points at places which go against a steady habit.
// An empty message excuses a place.
func (c *choice) rule(r Rule, message func(f *File, m mark, way int, e evidence) string) *Rule {
	r.ID = c.id
	r.lapses = func(f *File) iter.Seq[Lapse] {
		return func(yield func(Lapse) bool) {
			l := f.digest.leaningOf(c)
			if e := l.ways[l.leader]; !e.steady() || e.count == e.total || c.ways[l.leader].optional {
				return
			}
			for m := range f.marks(c.places) {
				if m.excused || c.fits(m.value, l.leader) {
					continue
				}
				if text := message(f, m, l.leader, l.ways[l.leader]); text != "" && !yield(Lapse{Place: m.span(), Message: text}) {
					return
				}
			}
		}
	}
	if c.turn != nil {
		r.fix = func(e *Editor, place source.Span) []source.Edit {
			return c.turn(e, e.tree.NodeFrom(place.Start), e.habits.leaningOf(c).leader)
		}
	}
	return &r
}
