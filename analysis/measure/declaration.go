package measure

import (
	"iter"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Declaration is a named type, a method or a constructor: an entry of the outline that lenses stand on.
type Declaration struct {
	Name     string
	NameSpan source.Span
	IsType   bool
	// Depth counts the types round it, or is -1 for a method that belongs to no named type.
	Depth int

	// The rest is about methods. One without a body has no lines.
	Lines, Nesting, Complexity int
	Accessor                   bool    // a getter or setter of one statement
	CopyOf                     string  // the earlier method in this text that it is a clone of
	Cognitive                  int     // its cognitive complexity
	Tokens                     int     // without braces
	Readability                []Input // the inputs of the readability model; they never change
}

// Input is what a model reads of a method, with the lines that add most to it. They count from the line of its name.
type Input struct {
	Value       float32
	First, Last int32
	Mild        bool // even those lines are ordinary, so it is no reason to give
}

// Shown reports whether a result lists it: a type, or a method with a body.
func (d Declaration) Shown() bool { return d.IsType || d.Lines > 0 }

// Declare adds a type or a method to the outline, for the probe to fill in. The pointer is valid until the next one.
func (s *Scanner) Declare(n, name syntax.Node) *Declaration {
	d := Declaration{Name: string(name.Text()), NameSpan: name.Span(), IsType: n.In(syntax.Types)}
	for outer := n.Parent(); outer.Exists(); outer = outer.Parent() {
		d.Depth += OneIf(outer.In(syntax.Types))
	}
	if !d.IsType && !n.Owner().Parent().In(syntax.Types) {
		d.Depth = -1
	}
	s.found.Declarations = append(s.found.Declarations, d)
	return &s.found.Declarations[len(s.found.Declarations)-1]
}

// Declarations gives those of parts in text order, at their offsets in the text.
func Declarations(parts []Part) iter.Seq[Declaration] {
	return func(yield func(Declaration) bool) {
		for _, part := range parts {
			for _, d := range part.Declarations {
				if d.NameSpan = d.NameSpan.Shift(part.Offset); !yield(d) {
					return
				}
			}
		}
	}
}
