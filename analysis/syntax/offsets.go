package syntax

import (
	"sort"

	"github.com/traitlens/traitlens/analysis/source"
)

// offsetMap maps the offsets of an edited text back to the text before the edits.
type offsetMap struct {
	edits []source.Edit // in text order
	added []int         // for each edit, the bytes that those before it added
}

func offsetMapOf(edits []source.Edit) offsetMap {
	m, added := offsetMap{edits: edits}, 0
	for _, edit := range edits {
		m.added = append(m.added, added)
		added += edit.Growth()
	}
	return m
}

// original gives the offset before the edits. All of an insertion maps to one offset, so an inserted token becomes empty.
func (m offsetMap) original(offset int32) int32 {
	i := len(m.edits) - 1 // most offsets lie before all edits or after them
	if i < 0 || int(offset) <= m.edits[0].Start {
		return offset
	} else if int(offset) <= m.edits[i].Start+m.added[i] {
		i = sort.Search(i, func(i int) bool { return m.edits[i].Start+m.added[i] >= int(offset) }) - 1
	}
	return int32(max(m.edits[i].Start, int(offset)-m.added[i]-m.edits[i].Growth()))
}

// restore maps nodes back.
func (m offsetMap) restore(visits []visit) {
	if len(m.edits) == 0 {
		return
	}
	for i, v := range visits {
		visits[i].start, visits[i].end = m.original(v.start), m.original(v.end)
	}
}
