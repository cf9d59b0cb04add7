package measure

import (
	"bytes"
	"iter"
	"slices"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Restyle brings a whole text to one variant of one habit, such as brace-use=always.
type Restyle struct {
	Habit, Variant string // as users write them
	Title          string // an imperative: "Put braces round every one-line branch"
	// Fixes gives the edits of each place that has another variant.
	// Those of two places can overlap, and one fix can call for another. It reads only the topics that have a restyle.
	Fixes func(*Editor) [][]source.Edit
	// Conflict, if set, says why a course cannot ask for it beside the rest of its style.
	Conflict func(Style) error
}

// Restyles fix the habit's places one by one, toward each variant that has a title for it.
func (h *Habit) Restyles() (list []*Restyle) {
	for i, variant := range h.Variants {
		if variant.Restyle == "" {
			continue
		}
		list = append(list, &Restyle{Habit: h.ID, Variant: variant.Name, Title: variant.Restyle, Fixes: func(e *Editor) (fixes [][]source.Edit) {
			for m := range e.File.Marks(h.Places) {
				if !h.has(m.Value, i) && !e.Overflowed() {
					fixes = append(fixes, h.Fix(e, e.Tree.NodeFrom(m.Span().Start), i))
				}
			}
			return fixes
		}})
	}
	return list
}

// CourseRule completes the rule of restyles that have no Habit: it points at what the one that a course asks for
// would change, with that one's message. Their places are not marks, so it parses the text again, but only then.
func CourseRule(r Rule, messages map[*Restyle]string) *Rule {
	r.Find = func(c Context) iter.Seq[Finding] {
		asked := find(c.Style, func(r *Restyle) bool { return messages[r] != "" })
		if asked == nil {
			return slices.Values([]Finding(nil))
		}
		return func(yield func(Finding) bool) {
			tree, err := syntax.Parse(c.Text)
			if err != nil {
				return
			}
			defer tree.Release()
			for _, fix := range asked.Fixes(NewEditor(tree, c.File)) {
				first := slices.IndexFunc(fix, func(edit source.Edit) bool { return string(c.Text.Slice(edit.Span)) != edit.Text })
				if first >= 0 && !yield(Finding{Place: placeOf(fix[first], c.Text), Message: messages[asked], Edits: fix}) {
					return
				}
			}
		}
	}
	return &r
}

// placeOf is the text that an edit replaces or, where that is white space, the word after it.
func placeOf(edit source.Edit, text *source.Text) source.Span {
	rest := bytes.TrimLeft(text.Bytes()[edit.Start:], " \t\f\r\n")
	start := len(text.Bytes()) - len(rest)
	if start < edit.End {
		return source.Span{Start: start, End: edit.End}
	}
	return source.Span{Start: start, End: start + max(0, bytes.IndexAny(rest, " \t\r\n"))}
}
