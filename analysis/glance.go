package analysis

import (
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
)

// Glance is Result for lenses: it need only have the values and the declarations, and is valid until the next Edit.
// Most keys leave the outline as it was, and it then reads nothing of the other segments.
func (d *Document) Glance() *Result {
	if d.result == nil && d.glance == nil {
		if d.measureEdits(); d.sameOutline && d.limit == nil {
			file := d.totals.Reread(d.text)
			d.glance = unlessSkipped(&Result{Summary: &Summary{Digest: file.Digest}, Text: d.text, Declarations: d.declarations, file: file})
		}
	}
	if d.glance == nil {
		return d.Result()
	}
	return d.glance
}

// declarationsFrom gives those of the last result that lie at or after an offset.
func (d *Document) declarationsFrom(offset int) []Declaration {
	i, _ := slices.BinarySearchFunc(d.declarations, offset, func(d Declaration, at int) int { return d.NameSpan.Start - at })
	return d.declarations[i:]
}

// moveDeclarations lets them follow an edit in the segment at an offset.
func (d *Document) moveDeclarations(offset int, edit source.Edit) {
	moved := d.declarationsFrom(offset)
	for i := range moved {
		moved[i].NameSpan = edit.Follow(moved[i].NameSpan)
	}
}

// keepOutline takes over the declarations of segments that replace others, unless the outline changes with them.
func (d *Document) keepOutline(old, now []segment) {
	if d.sameOutline = d.sameOutline && len(old) == 1 && len(now) == 1 && old[0].SameOutline(now[0].Observation); !d.sameOutline {
		return
	}
	rest := d.declarationsFrom(now[0].Offset)
	for declaration := range measure.Declarations([]measure.Part{now[0].Part}) {
		if declaration.Shown() {
			declaration.CopyOf = rest[0].CopyOf
			rest[0], rest = declaration, rest[1:]
		}
	}
}
