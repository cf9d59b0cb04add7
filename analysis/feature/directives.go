package feature

import (
	"bytes"
	"slices"
)

const ignoreDirective = "traitlens:ignore"

var ignoreComments = newProbe(probe{once: func(s *Scanner) {
	for _, c := range s.comments {
		if bytes.Contains(s.tree.Text.Slice(c.Span), []byte(ignoreDirective)) {
			s.note(c.Span, 1)
		}
	}
}})

// Ignored gives the rules that comments silence on each line. A comment holds for its own line and the next.
func (f *File) Ignored() map[int][]string {
	ignored := map[int][]string{}
	if f.histogram(ignoreComments).n == 0 {
		return ignored
	}
	for m := range f.marks(ignoreComments) {
		_, rest, _ := bytes.Cut(f.Text.Slice(m.span()), []byte(ignoreDirective))
		line := f.Text.LineOf(int(m.end))
		for id := range bytes.FieldsFuncSeq(bytes.ToLower(rest), func(r rune) bool { return r != '-' && (r < 'a' || r > 'z') }) {
			if !slices.ContainsFunc(Rules, func(r *Rule) bool { return r.ID == string(id) }) {
				break // the reason follows
			}
			ignored[line], ignored[line+1] = append(ignored[line], string(id)), append(ignored[line+1], string(id))
		}
	}
	return ignored
}
