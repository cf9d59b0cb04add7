package measure

import (
	"iter"

	"github.com/traitlens/traitlens/analysis/source"
)

// Rule is a kind of finding.
type Rule struct {
	ID      string
	About   string // one sentence on what it points at
	Feature *Feature
	// NeedsBalance is set where one unclosed brace would make the rule wrong in all that follows.
	NeedsBalance bool
	// Find gives the rule's findings, in any order.
	Find func(Context) iter.Seq[Finding]

	Fix string // the title of its quick fix; empty if it has none
	// Edits gives the quick fix of a finding's place, or nil if there is none.
	Edits func(e *Editor, place source.Span) []source.Edit
	// Reach is the code that the fix of a place is worked out from, all of which the editor's tree must hold.
	Reach func(e *Editor, place source.Span) source.Span
	// Deletes is set where the fix loses text, so that it is only made when asked for by itself.
	Deletes bool
}

// EditsFor gives the quick fix of a place in text order.
func (r *Rule) EditsFor(e *Editor, place source.Span) []source.Edit {
	edits := r.Edits(e, place)
	source.Sort(edits)
	return edits
}

// ReachOf is Reach, or the place where the rule has none.
func (r *Rule) ReachOf(e *Editor, place source.Span) source.Span {
	if r.Reach == nil {
		return place
	}
	return r.Reach(e, place)
}

// Context is a file with what is known of the project round it.
type Context struct {
	*File
	Path  string
	Index *Index // nil for a file by itself
}

// Finding is a place that a rule points at.
type Finding struct {
	Place   source.Span
	Message string    // plain text with its evidence; it can quote the user's names
	First   *Location // for a copy, its first occurrence
}

// Location is a line of a file.
type Location struct {
	Path string // empty in the text of the finding itself
	Line int    // from 1
}

// Rule completes the rule that points at the places which go against a steady majority.
// An empty message excuses a place.
func (h *Habit) Rule(r Rule, message func(*File, Mark, Majority) string) *Rule {
	r.ID = h.ID
	r.Find = func(c Context) iter.Seq[Finding] {
		return func(yield func(Finding) bool) {
			majority := c.Majority(h)
			if !majority.Steady() || majority.Count == majority.Total || majority.Variant().Optional {
				return
			}
			for m := range c.Marks(h.Places) {
				if m.Excused || h.has(m.Value, majority.Index) {
					continue
				}
				if text := message(c.File, m, majority); text != "" && !yield(Finding{Place: m.Span(), Message: text}) {
					return
				}
			}
		}
	}
	if h.Fix != nil {
		r.Edits = func(e *Editor, place source.Span) []source.Edit {
			return h.Fix(e, e.Tree.NodeFrom(place.Start), e.File.Majority(h).Index)
		}
	}
	return &r
}
