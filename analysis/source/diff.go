package source

import "bytes"

// LineEdits gives edits that turn one text into another, in text order. They are found in one pass, and are not
// always the fewest: each ends at the next line that stands just once in the old text.
func LineEdits(before, after *Text) (edits []Edit) {
	const repeated = -1
	line := func(t *Text, i int) []byte { return t.bytes[t.LineStart(i):t.LineStart(i+1)] }
	whole := string(before.bytes) // so that the keys share one copy
	places := make(map[string]int, before.Lines())
	for i := range before.Lines() {
		key := whole[before.LineStart(i):before.LineStart(i+1)]
		if _, seen := places[key]; seen {
			places[key] = repeated
		} else {
			places[key] = i
		}
	}
	for old, now := 0, 0; old < before.Lines() || now < after.Lines(); {
		if old < before.Lines() && now < after.Lines() && bytes.Equal(line(before, old), line(after, now)) {
			old, now = old+1, now+1
			continue
		}
		from, to := before.LineStart(old), after.LineStart(now)
		next := before.Lines()
		for ; now < after.Lines(); now++ {
			if place, found := places[string(line(after, now))]; found && place >= old {
				next = place
				break
			}
		}
		old = next
		edit := Difference(before.bytes[from:before.LineStart(old)], after.bytes[to:after.LineStart(now)])
		edits = append(edits, Edit{edit.Shift(from), edit.Text})
	}
	return edits
}
