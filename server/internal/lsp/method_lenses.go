package lsp

import (
	"iter"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/workspace"
)

// methodLenses keeps a document's from one time to the next, so that a key scores and words only the edited method.
type methodLenses struct {
	profiler    profile.Profiler
	last, spare []methodLens // by declaration
}

type methodLens struct {
	*wording
	// measured is the first of its readability inputs, which each measuring and each edit of its segment makes anew.
	measured   *measure.Input
	copyOf     string // which an edit to another method can change
	byteColumn int32  // of its name; the client's columns hold while this does
	start, end uint32
}

// all yields those that find a line below the one that is taken. A method that shares its line
// has its lens on the next, under its name, if that line is its own.
func (ls *methodLenses) all(m workspace.Measurement, positions *mapper, taken uint32) iter.Seq[lens] {
	return func(yield func(lens) bool) {
		declarations, last := m.Result.Declarations, ls.last
		if !ls.profiler.SameCohortAndModels(m.Profiler) {
			ls.profiler, last = m.Profiler, nil
		}
		ls.last, ls.spare = slices.Grow(ls.spare[:0], len(declarations))[:len(declarations)], ls.last
		clear(ls.last)
		for i := range declarations {
			method := &declarations[i]
			if method.IsType || method.Accessor {
				continue
			}
			kept := &ls.last[i]
			// Those below an edit keep their distance from the end.
			for _, at := range [...]int{i, i + len(last) - len(declarations)} {
				if at >= 0 && at < len(last) && last[at].measured == &method.Readability[0] && last[at].copyOf == method.CopyOf {
					*kept = last[at]
					break
				}
			}
			on := kept.update(ls.profiler, method, positions)
			l := lens{on, kept.wording, aboutMethod, on.Start.Line}
			if l.methodLine <= taken {
				if method.Lines == 1 || i+1 < len(declarations) && positions.text.LineOf(declarations[i+1].NameSpan.Start) <= int(taken)+1 {
					continue
				}
				l.on, l.wording = lineStart(taken+1), newWording(render.Lens{Title: render.NamedLens(method.Name, l.Title)})
			}
			if taken = l.on.Start.Line; !yield(l) {
				return
			}
		}
	}
}

// update works out what it does not have yet, and gives the range of the method's name.
func (l *methodLens) update(profiler profile.Profiler, method *analysis.Declaration, positions *mapper) protocol.Range {
	if l.wording == nil {
		*l = methodLens{newWording(render.Lens{Title: render.MethodLens(profiler, *method)}), &method.Readability[0], method.CopyOf, -1, 0, 0}
	}
	line := positions.lineOf(method.NameSpan.Start)
	if column := int32(method.NameSpan.Start - positions.text.LineStart(line)); column != l.byteColumn {
		on := positions.rangeOf(method.NameSpan)
		if on.End.Line != on.Start.Line { // an edit that is being typed has split the name
			return on
		}
		l.byteColumn, l.start, l.end = column, on.Start.Character, on.End.Character
	}
	return protocol.Range{Start: protocol.Position{Line: uint32(line), Character: l.start}, End: protocol.Position{Line: uint32(line), Character: l.end}}
}

// ofMethods gives nil where they are switched off.
func (s *settings) ofMethods(lenses *methodLenses) *methodLenses {
	if !s.methodLenses {
		return nil
	}
	return lenses
}
