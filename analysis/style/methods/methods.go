// Package methods measures the length, nesting, complexity and readability of methods.
package methods

import (
	"iter"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style/readability"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Topic is methods.
var Topic = &measure.Topic{
	Heading:    "Methods",
	Rationales: rationales,
	Features:   features,
}

const (
	methodLengthNotes = "A method runs from the line of its name to that of its closing brace. " +
		"Constructors count; methods without a body and lambdas do not."
	complexityAbout = " A method starts at 1, and each `if`, loop, `case`, `catch`, `?:`, `&&` and `||` adds 1. " +
		"A lambda belongs to its method."
)

var features = []*measure.Feature{
	{
		ID: "functions", Title: "methods", Unit: measure.Count, Source: measure.Gimenez, Label: "hf6",
		More: "many methods", Less: "few methods",
		About:     "The number of methods and constructors that have a body.",
		Example:   "void run() { }\nabstract void stop();   // 1",
		Notes:     "Those of anonymous classes count, and lambdas do not.",
		Statistic: measure.CountOf(methodLengths),
	},
	Length,
	{
		ID: "method-length-p80", Title: "length of the longer methods", Unit: measure.Lines, Source: measure.Biel,
		More: "many long methods", Less: "few long methods",
		About:     "The number of lines within which 80% of the methods stay.",
		Example:   "void stop() { } void run() {\n}                       // 1.8",
		Notes:     methodLengthNotes + measure.P80Notes,
		Statistic: measure.P80Of(methodLengths),
	},
	{
		ID: "method-length-max", Title: "longest method", Unit: measure.Lines, Source: measure.Biel,
		More: "a very long method", Less: "no long method",
		About:     "The number of lines in the longest method.",
		Example:   "void stop() { } void run() {\n}                       // 2",
		Notes:     methodLengthNotes,
		Statistic: measure.MaxOf(methodLengths),
	},
	{
		ID: "logic-blocks", Title: "methods in paragraphs", Unit: measure.Share, Source: measure.Biel,
		More: "methods set in paragraphs", Less: "methods without blank lines", Counts: "methods have blank lines",
		About:     "The share of methods whose body is divided by blank lines.",
		Example:   "void run() { start();\nstop(); }               // 0 of 1",
		Notes:     "A blank line before the first statement or after the last divides nothing.",
		Statistic: measure.ShareOf(dividedMethods),
	},
	Nesting,
	Complexity,
	{
		ID: "complexity-max", Title: "highest complexity", Unit: measure.Paths, Source: measure.Ours,
		More: "a very complex method", Less: "no complex method",
		About:     "The highest cyclomatic complexity of a method." + complexityAbout,
		Example:   "void stop() { }\nvoid run() { if (a && b) go(); }  // 3",
		Statistic: measure.MaxOf(complexities),
	},
}

// Length is the mean length.
var Length = &measure.Feature{
	ID: "method-length-mean", Title: "mean method length", Unit: measure.Lines, Source: measure.Biel,
	More: "long methods", Less: "short methods",
	About:     "The mean number of lines in a method.",
	Example:   "void run() {\n}                       // 2",
	Notes:     methodLengthNotes,
	Statistic: measure.MeanOf(methodLengths),
}

// Nesting is the deepest nesting.
var Nesting = &measure.Feature{
	ID: "nesting-max", Title: "deepest nesting", Unit: measure.Levels, Source: measure.Biel,
	More: "deep nesting", Less: "shallow nesting",
	About:     "The greatest depth of `if`, loops, `switch` and `try` within one method or initialiser.",
	Example:   "while (busy())\n    if (late) hurry();  // 2",
	Notes:     "`else if` and `catch` do not deepen it, and a method of an anonymous or local class starts again at 0.",
	Statistic: measure.MaxOf(nestings),
}

// Complexity is the mean cyclomatic complexity.
var Complexity = &measure.Feature{
	ID: "complexity-mean", Title: "mean complexity", Unit: measure.Paths, Source: measure.Ours,
	More: "many branches per method", Less: "few branches per method",
	About:     "The mean cyclomatic complexity of the methods." + complexityAbout,
	Example:   "void stop() { }\nvoid run() { if (a && b) go(); }  // 2",
	Statistic: measure.MeanOf(complexities),
}

// Inputs gives one method's figures under the ids of the features that sum them up.
func Inputs(method measure.Declaration) map[string]float64 {
	return map[string]float64{
		Length.ID: float64(method.Lines), Nesting.ID: float64(method.Nesting), Complexity.ID: float64(method.Complexity),
	}
}

var nestings = measure.OnNodes(measure.Nesting, func(s *measure.Scanner, n syntax.Node) {
	s.Mark(n.First().Span(), int(s.Scope(n).Nesting))
})

var complexities, dividedMethods = new(measure.Probe), new(measure.Probe)

var decisions = syntax.Branching.With(syntax.CaseWord, syntax.Catch, syntax.Ternary, syntax.Logical)

var methodLengths = measure.OnNodes(syntax.Functions.With(syntax.AnnotationElement), func(s *measure.Scanner, n syntax.Node) {
	name, body := n.Child(syntax.Name), n.Child(syntax.Block)
	if !name.Exists() {
		return
	}
	method := s.Declare(n, name)
	if body.Exists() {
		// From the name, so that a word being typed above the method does not change its length.
		method.Lines, method.Complexity, method.Accessor = n.EndLine()-name.Line()+1, 1, isAccessor(n, body)
		for i := body.Index(); i < body.After(); i++ {
			if part := s.Tree.Node(i); part.Kind() == syntax.TypeBody {
				i = part.After() - 1
			} else {
				method.Complexity += measure.OneIf(part.In(decisions))
				method.Nesting = max(method.Nesting, int(s.Scope(part).Nesting))
			}
		}
		branching := cognitiveOf(n)
		method.Cognitive = branching.Complexity
		method.Tokens, method.Readability = readability.Measure(s.Tree, n, name.Line(), branching)
		s.Record(name.Span(), 0, new(*method))
		s.Mark(name.Span(), method.Lines)
		s.MarkFor(complexities, name.Span(), method.Complexity)
		s.MarkFor(nestings, name.Span(), 0)
		s.MarkFor(dividedMethods, name.Span(), measure.OneIf(isDivided(s.Tree, body)))
	}
})

// Placed is a method at its place in a file. The Declaration is shared, so its own NameSpan is not kept up.
type Placed struct {
	*measure.Declaration
	NameSpan source.Span
	Line     int // of the name, from 0
}

// All gives the methods with a body of a file whose text may be gone.
func All(file *measure.Digest) iter.Seq[Placed] {
	return func(yield func(Placed) bool) {
		for r := range file.Records(methodLengths) {
			if !yield(Placed{r.Data.(*measure.Declaration), r.Span, int(r.Line)}) {
				return
			}
		}
	}
}

// Fragment gives the inputs of the readability model for a whole text, as if it were one method.
func Fragment(tree *syntax.Tree) []measure.Input {
	_, inputs := readability.Measure(tree, tree.Root(), 0, cognitiveOf(tree.Root()))
	return inputs
}

func isDivided(tree *syntax.Tree, body syntax.Node) bool {
	first, last := body.First().Next(), body.LastToken().TokenBefore()
	for line := first.Line(); first.Exists() && line < last.Line(); line++ {
		if l := tree.Lines[line]; l.Blank() && !l.InString && !l.InComment {
			return true
		}
	}
	return false
}

func isAccessor(method, body syntax.Node) bool {
	plain := func(n syntax.Node) bool {
		return n.Kind() == syntax.Name || n.Kind() == syntax.FieldAccess && n.First().IsToken()
	}
	switch only := body.LoneStatement(); {
	case method.Kind() != syntax.Method || !method.Child(syntax.Name).FollowsOnLine(): // a constructor, also with a word above it
		return false
	case only.Kind() == syntax.Return:
		return plain(only.First().Next())
	default:
		assignment := only.First()
		return assignment.Kind() == syntax.Assignment && plain(assignment.First()) && plain(assignment.Last())
	}
}
