package analysis

import (
	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// remeasure parses one edited segment by itself, so that a syntax error stays inside it.
func (d *Document) remeasure(i int) {
	s := d.segments[i]
	text, start, lines := s.wrapped(d.text), len(s.before), d.editedLines(&s)

	// One open bracket or quote would swallow the rest. Closing it at the cursor leaves all that follows as it was.
	at, closers := syntax.Closers(text, start+lines.End)
	mend := source.Replace(max(at, start), max(at, start), closers)
	if closers != "" {
		text = source.Apply(text, mend)
	}
	tree, err := d.segmentParser.Parse(source.New(text))
	if err != nil {
		d.refuse(err)
		return
	}
	defer tree.Release()
	scanner := d.options.scanner(tree)
	defer scanner.Release()

	if closers == "" && !tree.Broken() {
		pieces := cut(s, tree, scanner)
		for j := range pieces {
			pieces[j].observe(scanner, tree, start+pieces[j].Offset-s.Offset)
		}
		d.replace(i, i+1, pieces...)
		return
	}

	held := s.held()
	span := source.Span{Start: start, End: start + s.length + len(closers)}
	s.Observation, s.state, s.edits = scanner.Observe(span), max(hasErrors, stateOf(tree, span)), nil
	if closers != "" {
		s.Observation = s.After(source.Replace(mend.Start-start, mend.Start-start+len(closers), ""))
		s.state = provisional
	}
	if hidesMore(s.Observation, held, lines) {
		s.Observation, s.state = held, provisional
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
func (s *segment) held() *feature.Observation {
	// Only a program makes so many edits at once, and what it leaves is measured as it is.
	if len(s.edits)*s.length > 1<<26 {
		return new(feature.Observation)
	}
	held := s.Observation
	for _, edit := range s.edits {
		held = held.After(edit)
	}
	return held
}

// hidesMore reports whether the errors of a new observation reach beyond the edited lines further than the old one's.
func hidesMore(fresh, old *feature.Observation, edited source.Span) bool {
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
	shown := func(d Declaration) bool { return d.IsType || d.Lines > 0 }
	for _, d := range old {
		for len(fresh) > 0 && fresh[0].NameSpan.End < d.NameSpan.Start {
			fresh = fresh[1:]
		}
		if shown(d) && (len(fresh) == 0 || fresh[0].NameSpan.Start > d.NameSpan.End || !shown(fresh[0])) {
			return true
		}
	}
	return false
}
