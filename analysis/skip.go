package analysis

import (
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// MaxBytes is the size of the largest text that is measured.
const MaxBytes = syntax.MaxBytes

// Skip says why text was not measured.
type Skip struct {
	Kind   SkipKind
	Detail string // may be empty
}

// SkipKind is a reason in a word or two.
type SkipKind string

// The reasons to skip text.
const (
	Generated   SkipKind = "generated"
	NotJava     SkipKind = "not Java"
	StarterCode SkipKind = "starter code"
	OverLimit   SkipKind = "over a limit"
)

func (s *Skip) Error() string {
	if s.Detail == "" {
		return string(s.Kind)
	}
	return string(s.Kind) + ": " + s.Detail
}

func overLimit(limit error) *Skip { return &Skip{OverLimit, limit.Error()} }

// Result stands for a file whose text was never read.
func (s *Skip) Result() *Result { return skipped(source.New(nil), s) }

func skipped(text *source.Text, why *Skip) *Result {
	return &Result{Summary: &Summary{Skipped: why, Digest: &measure.Digest{Values: make(measure.Values, len(style.Features))}}, Text: text}
}

// unlessSkipped drops the measurements of code that its author did not write.
func unlessSkipped(r *Result) *Result {
	switch {
	case r.file.Generated():
		return skipped(r.Text, &Skip{Kind: Generated})
	case r.file.OnlyStarter():
		return skipped(r.Text, &Skip{Kind: StarterCode})
	default:
		return r
	}
}

var wholeKinds = syntax.Statements.Union(syntax.Members).With(syntax.Import, syntax.Package)

// isNotJava reports whether text has syntax errors and hardly any statement or member that parses whole.
// A class that has only been begun has none either, so its header counts for it.
func isNotJava(tree *syntax.Tree) bool {
	if !tree.Broken() {
		return false
	}
	whole, codeLines := 0, 0
	for i := 2; i < tree.Len(); i++ {
		n := tree.Node(i)
		if n.Kind() == syntax.OpenBrace && opensType(tree, n) {
			return false
		}
		if n.In(wholeKinds) && len(tree.ErrorsIn(n.Span())) == 0 {
			whole++
		}
	}
	for _, line := range tree.Lines {
		if line.Code {
			codeLines++
		}
	}
	return 10*whole < max(codeLines, 1)
}

// opensType reports whether a brace follows `class Name`, or belongs to a type whose header parsed.
func opensType(tree *syntax.Tree, brace syntax.Node) bool {
	if body := brace.Parent(); body.Kind() == syntax.TypeBody && body.Parent().In(syntax.Types) {
		return len(tree.ErrorsIn(source.Span{Start: body.Parent().Start(), End: brace.Start()})) == 0
	}
	name := brace.TokenBefore()
	return name.Kind() == syntax.Name && string(name.TokenBefore().Text()) == "class"
}
