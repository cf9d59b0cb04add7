package analysis

import (
	"errors"
	"slices"
	"sort"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
)

// siftBytes is how much text a fix-all may check in search of the fixes that fail. It then stops with what it has done.
const siftBytes = 16 << 20

// FixAll gives the text with every finding fixed that can be, commented-out code apart.
// A fix that fails the check is left out, and stops no other.
func (r *Result) FixAll(options FindingOptions) []byte {
	w := rewriter{options: r.options}
	defer w.close()
	if r.file == nil || w.start(r.Text.Bytes()) != nil {
		return r.Text.Bytes()
	}
	// Hardly any fix fails, so they are sifted only once a pass has.
	sifting, budget := false, siftBytes
	pass := func(editor *measure.Editor, now *Result) [][]source.Edit {
		editor.Around = *r.surroundings(options)
		fails := func(fixes ...[]source.Edit) bool {
			if !sifting {
				return false
			}
			budget -= len(w.text())
			return !w.wouldPass(editor, apart(slices.Clone(fixes)))
		}
		findings := now.Findings(options)
		if edits := now.conversion(editor, findings); len(edits) > 0 && !fails(edits) {
			return [][]source.Edit{edits}
		}
		for budget > 0 {
			fixes, of := fixesOf(editor, findings)
			if len(fixes) == 0 || !fails(fixes...) {
				return fixes
			}
			bad := of[sort.Search(len(fixes)-1, func(last int) bool { return fails(fixes[:last+1]...) })]
			findings = slices.Delete(findings, bad, bad+1)
		}
		return nil
	}
	err := w.repeat(pass)
	if sifting = errors.Is(err, errUnsafe); sifting {
		err = w.repeat(pass)
	}
	if err != nil {
		return r.Text.Bytes()
	}
	return w.text()
}

// fixesOf gives the fixes for one pass, and the index of each one's finding.
func fixesOf(editor *measure.Editor, findings []Finding) (fixes [][]source.Edit, of []int) {
	reached := 0 // what lies within the reach of a fix waits for the next pass, and may be right by then
	for i, f := range findings {
		if !f.Fixable() || f.Place.Start < reached || editor.Overflowed() {
			continue
		}
		if edits := f.Rule.EditsFor(editor, f.Finding, f.Place); len(edits) > 0 {
			fixes, of, reached = append(fixes, edits), append(of, i), f.Rule.ReachOf(editor, f.Place).End
		}
	}
	return fixes, of
}

// wouldPass checks edits, and does not make them.
func (w *rewriter) wouldPass(editor *measure.Editor, edits []source.Edit) bool {
	trial := rewriter{program: w.program, original: w.now, now: w.now}
	defer trial.moveTo(w.now)
	return trial.apply(editor, edits, source.Span{End: len(w.text())}) == nil
}

// conversion gives the edits of a habit that the whole text must change to, unless a comment exempts a line from it.
func (r *Result) conversion(editor *measure.Editor, findings []Finding) []source.Edit {
	i := slices.IndexFunc(findings, func(f Finding) bool { return f.Norm != nil && f.Norm.Habit.Convert != nil })
	if i < 0 {
		return nil
	}
	for _, rules := range r.file.Ignored() {
		if slices.Contains(rules, findings[i].Rule.ID) {
			return nil
		}
	}
	return findings[i].Norm.Habit.Convert(editor, *findings[i].Norm)
}
