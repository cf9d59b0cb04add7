package feature

import (
	"github.com/traitlens/traitlens/analysis/syntax"
)

const (
	methodLengthGap = "A method runs from the line of its name to that of its closing brace. " +
		"Constructors count; methods without a body and lambdas do not."
	complexityAbout = " A method starts at 1, and each `if`, loop, `case`, `catch`, `?:`, `&&` and `||` adds 1. " +
		"A lambda belongs to its method."
)

var methodFeatures = []*Feature{
	{
		ID: "functions", Title: "methods", Unit: Count, Source: Gimenez, Label: "hf6",
		More: "many methods", Less: "few methods",
		About:   "The number of methods and constructors that have a body.",
		Example: "void run() { }\nabstract void stop();   // 1",
		Gap:     "Those of anonymous classes count, and lambdas do not.",
		measure: count(methodLengths),
	},
	{
		ID: "method-length-mean", Title: "mean method length", Unit: Lines, Source: Biel,
		More: "long methods", Less: "short methods",
		About:   "The mean number of lines in a method.",
		Example: "void run() {\n}                       // 2",
		Gap:     methodLengthGap,
		measure: mean(methodLengths),
	},
	{
		ID: "method-length-p80", Title: "length of the longer methods", Unit: Lines, Source: Biel,
		More: "many long methods", Less: "few long methods",
		About:   "The number of lines within which 80% of the methods stay.",
		Example: "void stop() { } void run() {\n}                       // 1.8",
		Gap:     methodLengthGap + p80Gap,
		measure: p80(methodLengths),
	},
	{
		ID: "method-length-max", Title: "longest method", Unit: Lines, Source: Biel,
		More: "a very long method", Less: "no long method",
		About:   "The number of lines in the longest method.",
		Example: "void stop() { } void run() {\n}                       // 2",
		Gap:     methodLengthGap,
		measure: maximum(methodLengths),
	},
	{
		ID: "logic-blocks", Title: "methods in paragraphs", Unit: Share, Source: Biel,
		More: "methods set in paragraphs", Less: "methods without blank lines",
		About:   "The share of methods whose body is divided by blank lines.",
		Example: "void run() { start();\nstop(); }               // 0 of 1",
		Gap:     "A blank line before the first statement or after the last divides nothing.",
		measure: share(dividedMethods),
	},
	{
		ID: "nesting-max", Title: "deepest nesting", Unit: Levels, Source: Biel,
		More: "deep nesting", Less: "shallow nesting",
		About:   "The greatest depth of `if`, loops, `switch` and `try` within one method or initialiser.",
		Example: "while (busy())\n    if (late) hurry();  // 2",
		Gap:     "`else if` and `catch` do not deepen it, and a method of an anonymous or local class starts again at 0.",
		measure: maximum(nestings),
	},
	{
		ID: "complexity-mean", Title: "mean complexity", Unit: Paths, Source: Ours,
		More: "many branches per method", Less: "few branches per method",
		About:   "The mean cyclomatic complexity of the methods." + complexityAbout,
		Example: "void stop() { }\nvoid run() { if (a && b) go(); }  // 2",
		measure: mean(complexities),
	},
	{
		ID: "complexity-max", Title: "highest complexity", Unit: Paths, Source: Ours,
		More: "a method with very many branches", Less: "no method with many branches",
		About:   "The highest cyclomatic complexity of a method." + complexityAbout,
		Example: "void stop() { }\nvoid run() { if (a && b) go(); }  // 3",
		measure: maximum(complexities),
	},
}

var nestings = onNodes(nestingKinds, func(s *Scanner, n syntax.Node) {
	s.note(n.First().Span(), int(s.scopes[n.Index()].nesting))
})

var complexities, dividedMethods = tally(), tally()

var decisions = syntax.Branching.With(syntax.CaseWord, syntax.Catch, syntax.Ternary, syntax.Logical)

var methodLengths = onNodes(syntax.Functions.With(syntax.AnnotationElement), func(s *Scanner, n syntax.Node) {
	name, body := n.Child(syntax.Name), n.Child(syntax.Block)
	if !name.Exists() {
		return
	}
	method := s.declaration(n, name)
	if !n.Owner().Parent().In(syntax.Types) {
		method.depth = -1
	}
	if body.Exists() {
		// From the name, so that a word being typed above the method does not change its length.
		method.Lines, method.Complexity, method.Accessor = n.EndLine()-name.Line()+1, 1, isAccessor(n, body)
		for i := body.Index(); i < body.After(); i++ {
			if part := s.tree.Node(i); part.Kind() == syntax.TypeBody {
				i = part.After() - 1
			} else {
				method.Complexity += oneIf(part.In(decisions))
				method.Nesting = max(method.Nesting, int(s.scopes[i].nesting))
			}
		}
		s.note(name.Span(), method.Lines)
		s.noteFor(complexities, name.Span(), method.Complexity)
		s.noteFor(nestings, name.Span(), 0)
		s.noteFor(dividedMethods, name.Span(), oneIf(isDivided(s.tree, body)))
	}
	s.found.Declarations = append(s.found.Declarations, method)
})

func (s *Scanner) declaration(n, name syntax.Node) Declaration {
	d := Declaration{Name: string(name.Text()), NameSpan: s.relative(name.Span()), IsType: n.In(syntax.Types)}
	for outer := n.Parent(); outer.Exists(); outer = outer.Parent() {
		d.depth += oneIf(outer.In(syntax.Types))
	}
	return d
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
	case method.Kind() != syntax.Method || !followsOnLine(method.Child(syntax.Name)): // a constructor, also with a word above it
		return false
	case only.Kind() == syntax.Return:
		return plain(only.First().Next())
	default:
		assignment := only.First()
		return assignment.Kind() == syntax.Assignment && plain(assignment.First()) && plain(assignment.Last())
	}
}
