package analysis

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Nested edits are applied over several passes.
const maxPasses = 50

var (
	errTooNested = errors.New("its statements are nested too deeply to restyle")
	errUnsafe    = errors.New("restyling it could change what it does")
	errOversize  = &Skip{OverLimit, "the result would be " + syntax.ErrTooLarge.Error()}
)

// rewriter edits a text pass by pass, and checks after each that it is still the same program.
type rewriter struct {
	options Options
	memory  memory        // of the original, once it is measured
	program func() uint64 // the original's fingerprint
	// The text as it came, and as it stands.
	original, now *version
}

type version struct {
	tree   *syntax.Tree
	result *Result // nil until it is asked for
}

func (w *rewriter) start(text []byte) error {
	tree, err := syntax.Parse(source.New(text))
	if err != nil {
		return overLimit(err)
	}
	w.program, w.original = sync.OnceValue(tree.Root().Fingerprint), &version{tree: tree}
	w.now = w.original
	return nil
}

func (w *rewriter) text() []byte { return w.now.tree.Text.Bytes() }

func (w *rewriter) moveTo(next *version) {
	if w.now != w.original {
		w.now.tree.Release()
	}
	w.now = next
}

func (w *rewriter) close() {
	if w.moveTo(w.original); w.original != nil {
		w.original.tree.Release()
	}
}

// result measures the text as it stands.
func (w *rewriter) result() *Result {
	if w.now.result == nil {
		w.setResult(w.memory.measure(w.now.tree, w.options))
	}
	return w.now.result
}

func (w *rewriter) setResult(result *Result) {
	if w.now.result = result; w.now == w.original {
		w.memory = result.memory()
	}
}

// repeat applies the edits that fixes gives until there are no more.
func (w *rewriter) repeat(fixes func(*measure.Editor, *Result) [][]source.Edit) error {
	for range maxPasses {
		editor := measure.NewEditor(w.now.tree, w.result().file)
		edits := apart(fixes(editor, w.result()))
		if len(edits) == 0 && !editor.Overflowed() {
			return nil
		}
		if err := w.apply(editor, edits, source.Span{End: len(w.text())}); err != nil {
			return err
		}
	}
	return errTooNested
}

// apply makes an editor's edits if they pass the check that every fix and restyle must: they run forward and apart
// within bounds, and give the same program, with no more syntax errors and within the limits.
func (w *rewriter) apply(editor *measure.Editor, edits []source.Edit, bounds source.Span) error {
	size, reached := len(w.text()), bounds.Start
	for _, edit := range edits {
		if edit.Start < reached || edit.End < edit.Start || edit.End > bounds.End || w.deletesAnError(edit) {
			return errUnsafe
		}
		size, reached = size+edit.Growth(), edit.End
	}
	if size > MaxBytes || editor.Overflowed() {
		return errOversize
	}
	text, next := source.New(source.Apply(w.text(), edits...)), new(version)
	// Most edits only move tokens, which can be seen without a parse.
	if next.tree = w.now.tree.Relayout(text); next.tree == nil {
		var err error
		if next.tree, err = syntax.Parse(text); err != nil {
			return overLimit(err)
		}
		if len(next.tree.Errors) > len(w.original.tree.Errors) || next.tree.Root().Fingerprint() != w.program() {
			next.tree.Release()
			return errUnsafe
		}
	}
	w.moveTo(next)
	return nil
}

// deletesAnError reports whether an edit takes away text that did not parse. A brace too many is not in the tree to be missed.
func (w *rewriter) deletesAnError(edit source.Edit) bool {
	return len(w.now.tree.ErrorsIn(edit.Span)) > 0 && len(bytes.TrimSpace(w.now.tree.Text.Slice(edit.Span))) > 0
}

// apart gives the edits of the fixes that neither overlap nor lie within an earlier one. The rest wait for the next pass.
func apart(fixes [][]source.Edit) (edits []source.Edit) {
	fixes = slices.DeleteFunc(fixes, func(fix []source.Edit) bool { return len(fix) == 0 })
	size := 0
	for _, fix := range fixes {
		source.Sort(fix)
		size += len(fix)
	}
	edits = make([]source.Edit, 0, size)
	slices.SortStableFunc(fixes, func(a, b []source.Edit) int { return cmp.Compare(a[0].Start, b[0].Start) })
	for _, fix := range fixes {
		if len(edits) == 0 || fix[0].Start >= edits[len(edits)-1].End {
			edits = append(edits, fix...)
		}
	}
	return edits
}
