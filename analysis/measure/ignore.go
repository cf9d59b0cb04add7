package measure

import (
	"bytes"
	"slices"
)

const ignoreDirective = "traitlens:ignore"

// IsDirective reports whether a comment is there to silence a rule.
func IsDirective(comment []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(comment, "/* \t"), []byte(ignoreDirective))
}

var ignoreComments = &Probe{Segment: func(s *Scanner) {
	for _, c := range s.Comments {
		if bytes.Contains(s.Tree.Text.Slice(c.Span), []byte(ignoreDirective)) {
			s.Mark(c.Span, 1)
		}
	}
}}

// Ignored gives the rules that comments silence on each line. A comment holds for its own lines and the next.
func (f *File) Ignored() map[int][]string {
	ignored := map[int][]string{}
	if f.Histogram(ignoreComments).N == 0 {
		return ignored
	}
	for m := range f.Marks(ignoreComments) {
		_, rest, _ := bytes.Cut(f.Text.Slice(m.Span()), []byte(ignoreDirective))
		first, last := f.Text.LineOf(int(m.start)), f.Text.LineOf(int(m.end))
		for id := range bytes.FieldsFuncSeq(bytes.ToLower(rest), func(r rune) bool { return r != '-' && (r < 'a' || r > 'z') }) {
			rule := f.totals.catalogue.Rule(string(id))
			if rule == nil {
				break // the reason follows
			}
			for line := last + 1; line >= first && !slices.Contains(ignored[line], rule.ID); line-- {
				ignored[line] = append(ignored[line], rule.ID)
			}
		}
	}
	return ignored
}
