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
	// Edits gives the quick fix of a finding's place, or nil if there is none. A habit's rule has the habit's Fix.
	Edits func(e *Editor, place source.Span) []source.Edit
	// Reach is the code that the fix of a place is worked out from, all of which the editor's tree must hold.
	Reach func(e *Editor, place source.Span) source.Span
	// Deletes is set where the fix loses text, so that it is only made when asked for by itself.
	Deletes bool

	// The catalogue sets these.
	Index     int // among its rules
	Rationale *Rationale
}

// EditsFor gives the quick fix of a finding at a place of the editor's text, in text order.
func (r *Rule) EditsFor(e *Editor, f Finding, place source.Span) (edits []source.Edit) {
	switch {
	case f.Edits != nil:
		for _, edit := range f.Edits {
			edits = append(edits, source.Edit{Span: edit.Shift(place.Start - f.Place.Start), Text: edit.Text})
		}
	case r.Edits != nil:
		edits = r.Edits(e, place)
	default:
		edits = f.Norm.Habit.Fix(e, e.Tree.NodeFrom(place.Start), f.Norm.Index)
	}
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

// Context is a file with what is known before its whole project has been read. For the rest there is Finding.Decide.
type Context struct {
	*File
	Style Style
	Bases *Bases
}

// Finding is a place that a rule points at.
type Finding struct {
	Place   source.Span
	Message string    // plain text with its evidence; it can quote the user's names
	First   *Location // for a copy, its first occurrence
	Norm    *Norm     // the habit that it cites, if it cites one
	NoFix   bool      // its rule has a quick fix, but not for this place
	// Edits is its quick fix, where finding it took working that out.
	Edits []source.Edit
	// Decide is set where the finding depends on other files. It reports whether the finding stands, and can complete it.
	// It runs when the text is gone, so it must keep hold of no Context, File or slice of the text.
	// It reads other files only through a Basis, and runs again on a copy of the finding when one has changed.
	Decide func(*Finding) bool
}

// Location is a line of a file.
type Location struct {
	Path string // empty in the text of the finding itself
	Line int    // from 1
}

// Rule completes the rule that points at the places which go against their norm.
// describe says in a sentence what a place is like, and the norm's citation follows.
func (h *Habit) Rule(r Rule, describe func(*File, Mark) string) *Rule {
	r.ID = h.ID
	r.Find = func(c Context) iter.Seq[Finding] {
		return func(yield func(Finding) bool) {
			if !h.mayStray(c) {
				return
			}
			deciders := map[int64]func(*Finding) bool{} // by a mark's value
			for m := range c.Marks(h.Places) {
				if m.Excused {
					continue
				}
				norm, known := h.ownNorm(c.File, c.Style, m.Value)
				if !h.strays(m.Value, norm, known) || norm.Whose != OfCourse && h.Excuses != nil && h.Excuses(c.File, m) {
					continue
				}
				f := Finding{Place: m.Span(), Message: describe(c.File, m)}
				if known {
					f.cite(norm.cited())
				} else if f.Decide = deciders[m.Value]; f.Decide == nil {
					f.Decide = h.decideLater(c, m.Value)
					deciders[m.Value] = f.Decide
				}
				if !yield(f) {
					return
				}
			}
		}
	}
	return &r
}

// mayStray tells from the histogram whether the marks are worth reading.
func (h *Habit) mayStray(c Context) bool {
	for value := range c.Histogram(h.Places).All() {
		if norm, known := h.ownNorm(c.File, c.Style, value); h.strays(value, norm, known) {
			return true
		}
	}
	return false
}

// strays reports whether a mark's value goes against its norm or, while that is not known, against any that it could be.
func (h *Habit) strays(value int64, norm Norm, known bool) bool {
	if known {
		return !norm.Allows(value)
	}
	for norm.Index = range h.Variants {
		if !norm.Allows(value) {
			return true
		}
	}
	return false
}

// decideLater serves a file's places of one value.
func (h *Habit) decideLater(c Context, value int64) func(*Finding) bool {
	broken := Basis(c, func(around *Surroundings, last *citedNorm) *citedNorm {
		switch norm, known := around.Norm(h, value); {
		case !known || norm.Allows(value):
			return nil
		case last == nil || last.Norm != norm:
			return norm.cited()
		}
		return last
	})
	return func(f *Finding) bool {
		norm := broken()
		if norm != nil {
			f.cite(norm)
		}
		return norm != nil
	}
}

type citedNorm struct {
	Norm
	citation string
}

func (n Norm) cited() *citedNorm { return &citedNorm{n, n.Citation()} }

func (f *Finding) cite(n *citedNorm) { f.Norm, f.Message = &n.Norm, f.Message+" "+n.citation }
