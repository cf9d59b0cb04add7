package class

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/syntax"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// Students write the same getter or the same short method without being given it.
const (
	minSharedLines      = 4
	minSharedMethods    = 2
	minSharedSubmitters = 3
)

// method is the same for methods that differ only in their spacing.
type method struct {
	name string
	text uint64
}

func methodsOf(files []profile.Measured) Counts[method] {
	methods := Counts[method]{}
	for _, file := range files {
		for _, d := range file.Declarations {
			if d.IsType || d.Accessor || d.Lines < minSharedLines {
				continue
			}
			m, last := method{name: d.Name}, file.Text.Line(file.Text.LineOf(d.NameSpan.Start)+d.Lines-1)
			for word := range bytes.FieldsSeq(file.Text.Bytes()[d.NameSpan.Start:last.End]) {
				m.text = syntax.Mix(m.text, xxhash.Sum64(word))
			}
			methods[m] = 1
		}
	}
	return methods
}

// handedOut names the methods that more than half of the submissions have word for word, the commonest first.
func handedOut(bearers Counts[method], submissions int) (names []string) {
	var shared []method
	for m, n := range bearers {
		if n >= minSharedSubmitters && 2*n > submissions {
			shared = append(shared, m)
		}
	}
	slices.SortFunc(shared, func(a, b method) int { return cmp.Or(bearers[b]-bearers[a], cmp.Compare(a.name, b.name)) })
	for _, m := range shared {
		names = append(names, m.name)
	}
	if len(names) < minSharedMethods {
		return nil
	}
	return names
}
