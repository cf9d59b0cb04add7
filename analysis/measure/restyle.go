package measure

import "github.com/traitlens/traitlens/analysis/source"

// Restyle brings a whole text to one variant of one habit, such as brace-use=always.
type Restyle struct {
	Habit, Variant string // as users write them
	Title          string // an imperative: "Put braces round every one-line branch"
	// Fixes gives the edits of each place that has another variant.
	// Those of two places can overlap, and one fix can call for another.
	Fixes func(*Editor) [][]source.Edit
}

// Restyles fix the habit's places one by one, toward each variant that has a title for it.
func (h *Habit) Restyles() (list []*Restyle) {
	for i, variant := range h.Variants {
		if variant.Restyle == "" {
			continue
		}
		list = append(list, &Restyle{h.ID, variant.Name, variant.Restyle, func(e *Editor) (fixes [][]source.Edit) {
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
