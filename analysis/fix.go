package analysis

import (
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
