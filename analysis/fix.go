package analysis

import (
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
)

// HasFix reports whether a finding has a quick fix.
func (f Finding) HasFix() bool { return f.Rule.Fix != "" && !f.NoFix }

// Fix gives the edits of a finding's quick fix in text order, or nil if it has none or they fail the check.
// It parses only the finding's segment, or those of the nested type that it moves.
func (r *Result) Fix(f Finding) []source.Edit {
	if !f.HasFix() {
		return nil
	}
	first := segmentAt(r.segments, f.Place.Start)
	edits, reachesFurther := r.fixWithin(r.segments[first], f)
	if reachesFurther {
		edits, _ = r.fixWithin(r.wholeTypeFrom(first), f)
	}
	return edits
}

func (r *Result) fixWithin(s segment, f Finding) (edits []source.Edit, reachesFurther bool) {
	s.after = strings.TrimPrefix(s.after, "\n") // a fix could take it for a blank line of the text
	var w rewriter
	defer w.close()
	if w.start(s.wrapped(r.Text)) != nil {
		return nil, false
	}
	shift := s.Offset - len(s.before)
	editor, place, own := measure.NewEditor(w.now.tree, r.file), f.Place.Shift(-shift), s.span().Shift(-shift)
	editor.Around = *f.around
	if f.Rule.ReachOf(editor, place).End > own.End {
		return nil, true
	}
	edits = f.Rule.EditsFor(editor, f.Finding, place)
	if len(edits) == 0 || w.apply(editor, edits, own) != nil {
		return nil, false
	}
	for i := range edits {
		edits[i].Span = edits[i].Shift(shift)
	}
	return edits, false
}

// wholeTypeFrom joins a segment that opens a type with those up to the type's end.
func (r *Result) wholeTypeFrom(first int) segment {
	whole := r.segments[first]
	for _, s := range r.segments[first+1:] {
		whole.length, whole.after = whole.length+s.length, s.after
		if strings.Count(s.after, "}") <= strings.Count(whole.before, "{") {
			break
		}
	}
	return whole
}

// FixAll gives the text with every finding fixed that can be, commented-out code apart.
func (r *Result) FixAll(options FindingOptions) []byte {
	w := rewriter{options: r.options, parser: r.parser.Fork()}
	defer w.close()
	if r.file == nil || w.start(r.Text.Bytes()) != nil {
		return r.Text.Bytes()
	}
	err := w.repeat(func(editor *measure.Editor, now *Result) (fixes [][]source.Edit) {
		editor.Around = *r.surroundings(options)
		reached := 0 // what lies within the reach of a fix waits for the next pass, and may be right by then
		findings := now.Findings(options)
		if edits := now.conversion(editor, findings); len(edits) > 0 {
			return [][]source.Edit{edits}
		}
		for _, f := range findings {
			if !f.Fixable() || f.Place.Start < reached || editor.Overflowed() {
				continue
			}
			if edits := f.Rule.EditsFor(editor, f.Finding, f.Place); len(edits) > 0 {
				fixes, reached = append(fixes, edits), f.Rule.ReachOf(editor, f.Place).End
			}
		}
		return fixes
	})
	if err != nil {
		return r.Text.Bytes()
	}
	return w.text()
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
