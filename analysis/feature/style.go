package feature

import (
	"slices"

	"github.com/traitlens/traitlens/analysis/source"
)

// Style is one way of one habit, such as brace-use=always.
type Style struct {
	Habit, Way string
	Title      string // an imperative: "Put braces round every one-line branch"
}

// restyle gives the edits that bring a whole text nearer to a style. Each inner list turns one place.
type restyle struct {
	Style
	edits func(*Editor, *File) [][]source.Edit
}

// Several styles are applied in this order, because each depends on those before it.
var restyles = slices.Concat(braceUse.restyles(), bracePlacement.restyles(), indentationRestyles(),
	operatorSpacing.restyles(), alignmentRestyles, commentRestyles)

// Styles lists every restyle.
var Styles = func() (styles []Style) {
	for _, r := range restyles {
		styles = append(styles, r.Style)
	}
	return styles
}()

// Edits gives, for each place in a file that is not in the style, the edits that turn it.
// Those of two places can overlap, and one turn can call for another.
func (s Style) Edits(e *Editor, f *File) [][]source.Edit {
	return restyles[slices.Index(Styles, s)].edits(e, f)
}

func (c *choice) restyles() (list []restyle) {
	for i, way := range c.ways {
		if way.restyle == "" {
			continue
		}
		list = append(list, restyle{Style{c.id, way.name, way.restyle}, func(e *Editor, f *File) (turns [][]source.Edit) {
			for m := range f.marks(c.places) {
				if e.Overflowed() {
					break
				}
				if !c.fits(m.value, i) {
					turns = append(turns, c.turn(e, e.tree.NodeFrom(int(m.start)), i))
				}
			}
			return turns
		}})
	}
	return list
}
