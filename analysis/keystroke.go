package analysis

import (
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// remeasure parses one edited segment by itself, so that a syntax error stays inside it.
func (d *Document) remeasure(i int) {
	s := d.segments[i]
	if s.huge() {
		hugeSegments.Lock()
		defer hugeSegments.Unlock()
	}
	tree, err := syntax.ParseLocally(source.New(s.wrapped(d.text)))
	if err != nil {
		d.refuse(err)
		return
	}
	defer tree.Release()
	if !tree.Broken() {
		d.replace(i, i+1, memory{}.observePieces(s, tree, d.options, d.mainType)...)
		return
	}

	scanner := d.options.scanner(tree, d.mainType)
	defer scanner.Release()
	old := s
	s.observe(scanner, len(s.before))
	s.state = max(s.state, hasErrors) // also if they lie in the wrapping
	outline := old                    // its declarations and errors, without the many marks
	outline.Observation = &measure.Observation{Declarations: old.Declarations, Errors: old.Errors}
	if hidesMore(s.Observation, outline.held(), d.editedLines(&old)) {
		s.Observation, s.state = old.held(), outdated
	}
	d.replace(i, i+1, s)
}

// editedLines spans the lines of the latest edit, within the segment and without the last line end.
func (d *Document) editedLines(s *segment) source.Span {
	last := s.edits[len(s.edits)-1]
	start := d.text.LineStart(d.text.LineOf(s.Offset + last.Start))
	end := d.text.Line(d.text.LineOf(s.Offset + last.Start + len(last.Text))).End
	return source.Span{Start: start - s.Offset, End: min(end-s.Offset, s.length)}
}

// held is the segment's last observation, moved along with the edits since.
func (s *segment) held() *measure.Observation {
	// Only a program makes so many edits at once, and what it leaves is measured as it is.
	if len(s.edits)*s.length > 1<<26 {
		return new(measure.Observation)
	}
	held := s.Observation
	for _, edit := range s.edits {
		held = held.After(edit)
	}
	return held
}

// hidesMore reports whether the errors of a new observation reach beyond the edited lines further than the old one's.
func hidesMore(fresh, old *measure.Observation, edited source.Span) bool {
	if len(fresh.Declarations) > len(old.Declarations)+1 {
		return false // a paste, in which far more parses than before
	}
	hidden := 0
	for _, e := range fresh.Errors {
		hidden += e.End - e.Start - max(0, min(e.End, edited.End)-max(e.Start, edited.Start))
	}
	for _, e := range old.Errors {
		hidden -= e.End - e.Start
	}
	return hidden > 0 || losesOne(fresh.Declarations, old.Declarations)
}

// losesOne reports whether a type or a method with a body that is in old is missing from its place in fresh.
func losesOne(fresh, old []Declaration) bool {
	for _, d := range old {
		for len(fresh) > 0 && fresh[0].NameSpan.End < d.NameSpan.Start {
			fresh = fresh[1:]
		}
		if d.Shown() && (len(fresh) == 0 || fresh[0].NameSpan.Start > d.NameSpan.End || !fresh[0].Shown()) {
			return true
		}
	}
	return false
}
