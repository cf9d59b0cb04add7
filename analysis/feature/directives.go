package feature

import (
	"bytes"
	"regexp"
	"slices"
	"sync"

	"github.com/traitlens/traitlens/analysis/syntax"
)

// What a file says about how it is to be read: that a tool wrote it, or that a finding is meant.

var generatedHeader = sync.OnceValue(func() *regexp.Regexp {
	const generated, handsOff = `generated`, `(do\s+not|don't)[\s*/]+(edit|modify)`
	return regexp.MustCompile(`(?is)` + generated + `.{0,300}` + handsOff + `|` + handsOff + `.{0,300}` + generated)
})

// generatedSigns marks @Generated on a top-level type, and a header comment outside all types that says as much.
var generatedSigns = newProbe(probe{
	on: syntax.SetOf(syntax.Annotation),
	node: func(s *Scanner, n syntax.Node) {
		declaration := n.Parent().Parent()
		if declaration.In(syntax.Types) && declaration.Parent().Kind() == syntax.Root &&
			string(n.First().Next().LastToken().Text()) == "Generated" {
			s.note(n.Span(), 1)
		}
	},
	once: func(s *Scanner) {
		for rest := s.comments; len(rest) > 0; {
			stretch := firstStretch(s.tree, rest)
			rest = rest[len(stretch):]
			span := stretch[0].Span
			span.End = stretch[len(stretch)-1].End
			if next := s.tree.NodeFrom(span.End); next.Parent().Kind() != syntax.Root || !next.In(syntax.Types.With(syntax.Package, syntax.Import)) {
				continue
			}
			text := s.tree.Text.Slice(span)
			if (bytes.Contains(text, []byte("enerated")) || bytes.Contains(text, []byte("ENERATED"))) && generatedHeader().Match(text) {
				s.note(span, 1)
			}
		}
	},
})

// Generated reports whether the file says that a tool wrote it.
func (f *File) Generated() bool { return f.histogram(generatedSigns).n > 0 }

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
