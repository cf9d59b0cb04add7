// Package constructs counts the parts of Java that a file uses.
package constructs

import (
	"bytes"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Topic is constructs.
var Topic = &measure.Topic{
	Heading:    "Constructs",
	Rationales: rationales,
	Features:   features,
}

const chainNotes = "Each chain with at least one dot counts once, with all its dots. Package names in imports and types are not chains."

var features = []*measure.Feature{
	{
		ID: "loops", Title: "loops", Unit: measure.Count, Source: measure.Gimenez, Label: "hf3",
		More: "many loops", Less: "few loops",
		About:     "The number of `for`, for-each, `while` and `do` loops.",
		Example:   "for (int row : rows)\n    while (busy()) rest();  // 2",
		Statistic: measure.CountOf(measure.Each(syntax.Loops)),
	},
	{
		ID: "switch-ratio", Title: "switches among branches", Unit: measure.Share, Source: measure.Biel,
		More: "switches", Less: "ifs and few switches",
		About:   "The share of switches among switches and `if` statements.",
		Example: "switch (key) { default: go(); }\nif (late) hurry();      // 1 of 2",
		Notes:   "A switch expression is a switch, and each `else if` is an `if`.",
		Statistic: measure.ShareOf(measure.OnNodes(syntax.SetOf(syntax.Switch, syntax.If), func(s *measure.Scanner, n syntax.Node) {
			s.Mark(n.First().Span(), measure.OneIf(n.Kind() == syntax.Switch))
		})),
	},
	{
		ID: "catches", Title: "catch clauses", Unit: measure.Count, Source: measure.Gimenez, Label: "hf7",
		More: "many catch clauses", Less: "few catch clauses",
		About:     "The number of `catch` clauses.",
		Example:   "try { read(); }\ncatch (Late | Lost e) { }  // 1",
		Notes:     "The paper counts exceptions that are handled; a clause that names several counts once here.",
		Statistic: measure.CountOf(measure.Each(syntax.SetOf(syntax.Catch))),
	},
	{
		ID: "allocations", Title: "allocations", Unit: measure.Count, Source: measure.Gimenez, Label: "hf2",
		More: "many allocations", Less: "few allocations",
		About:     "The number of `new` expressions.",
		Example:   "Deck deck = new Deck();\nint[] seats = new int[4];  // 2",
		Notes:     "Objects and arrays both count. `Deck::new` and a bare `{1, 2}` do not.",
		Statistic: measure.CountOf(measure.Each(syntax.SetOf(syntax.NewObject, syntax.NewArray))),
	},
	{
		ID: "prints", Title: "prints", Unit: measure.Count, Source: measure.Gimenez, Label: "hf11",
		More: "many prints", Less: "few prints",
		About:   "The number of calls of `print`, `println`, `printf` and `format` on `System.out`, `System.err` or `IO`.",
		Example: "System.out.println(total);\nlog.println(total);     // 1",
		Statistic: measure.CountOf(measure.OnNodes(syntax.SetOf(syntax.Call), func(s *measure.Scanner, n syntax.Node) {
			if name := n.Last().Prev(); isPrint(n.First(), name) {
				s.Mark(measure.Between(n, name), 1)
			}
		})),
	},
	{
		ID: "minus-one", Title: "the literal -1", Unit: measure.PerLine, Source: measure.Biel,
		More: "many literal -1s", Less: "few literal -1s",
		About:   "Uses of the literal `-1`, often a stand-in for \"none\", over the code lines.",
		Example: "int found = -1;\nint last = size - 1;    // 1 of 2",
		Notes:   "`-1L` counts too. A subtraction and `-1.0` do not.",
		Statistic: measure.RateOf(measure.OnNodes(syntax.SetOf(syntax.Unary), func(s *measure.Scanner, n syntax.Node) {
			if n.First().Kind() == syntax.Minus && n.Last().Kind() == syntax.Number && string(bytes.TrimRight(n.Last().Text(), "lL")) == "1" {
				s.Mark(n.Span(), 1)
			}
		})),
	},
	{
		ID: "chain-depth-p80", Title: "depth of the longer chains", Unit: measure.Links, Source: measure.Biel,
		More: "many long call chains", Less: "few long call chains",
		About:     "The length within which 80% of the chains of calls and field accesses stay. `a.b().c` has a length of 2.",
		Example:   "deck.shuffle();\ndeck.top().suit();      // 1.8",
		Notes:     chainNotes + measure.P80Notes,
		Statistic: measure.P80Of(chains),
	},
	{
		ID: "chain-depth-max", Title: "longest chain", Unit: measure.Links, Source: measure.Biel,
		More: "a very long call chain", Less: "no long call chain",
		About:     "The length of the longest chain of calls and field accesses. `a.b().c` has a length of 2.",
		Example:   "deck.shuffle();\ndeck.top().suit();      // 2",
		Notes:     chainNotes,
		Statistic: measure.MaxOf(chains),
	},
	{
		ID: "syntax-breadth", Title: "breadth of syntax", Unit: measure.Share, Source: measure.Biel, RisesWithSize: true,
		More: "many kinds of syntax", Less: "few kinds of syntax",
		About:   "The share of a fixed list of constructs that a file uses: " + constructNames() + ".",
		Example: "for (int row : rows)\n    sum += row > 0 ? 1 : 0;  // 2 of 24",
		Notes:   "The list is ours. A project's value is the mean of its files'.",
		Statistic: measure.Statistic{Of: usedConstructs, Read: func(f *measure.File) measure.Value {
			return measure.Ratio(f.Histogram(usedConstructs).Distinct(), len(constructs)*measure.OneIf(f.CodeLines > 0))
		}},
	},
}

func isPrint(object, name syntax.Node) bool {
	switch string(name.Text()) {
	case "print", "println", "printf", "format":
	default:
		return false
	}
	last, dot := object.LastToken(), object.LastToken().Prev()
	if stream := string(last.Text()); stream == "out" || stream == "err" {
		return dot.Kind() == syntax.Dot && string(dot.Prev().LastToken().Text()) == "System"
	}
	return string(last.Text()) == "IO"
}

var links = syntax.SetOf(syntax.Call, syntax.FieldAccess)

var chains = measure.OnNodes(links, func(s *measure.Scanner, n syntax.Node) {
	// Indexing and round brackets do not end a chain: (a.b()[0]).c has two dots.
	inner := func(n syntax.Node) syntax.Node {
		switch {
		case n.In(links), n.First().Next().Kind() == syntax.OpenBracket:
			return n.First()
		case n.Kind() == syntax.Parenthesized:
			return n.First().Next()
		default:
			return n.Child(syntax.None)
		}
	}
	for outer := n; inner(outer.Parent()) == outer; {
		if outer = outer.Parent(); outer.In(links) {
			return
		}
	}
	dots := 0
	for link := n; link.Exists(); link = inner(link) {
		dots += measure.OneIf(link.In(links) && link.First().Next().Kind() == syntax.Dot)
	}
	if dots > 0 {
		s.Mark(n.Span(), dots)
	}
})

var constructs = []struct {
	kind syntax.Kind
	name string
}{
	{syntax.For, "`for`"}, {syntax.ForEach, "for-each"}, {syntax.While, "`while`"}, {syntax.Do, "`do`"},
	{syntax.CaseGroup, "`case:`"}, {syntax.CaseRule, "`case ->`"}, {syntax.Ternary, "`?:`"},
	{syntax.Continue, "`continue`"}, {syntax.Labelled, "labels"}, {syntax.Try, "`try`"},
	{syntax.TryWithResources, "try-with-resources"}, {syntax.Throw, "`throw`"}, {syntax.Assert, "`assert`"},
	{syntax.Lambda, "lambdas"}, {syntax.MethodReference, "method references"}, {syntax.InstanceOf, "`instanceof`"},
	{syntax.Cast, "casts"}, {syntax.Bitwise, "bitwise operators"}, {syntax.TypeArguments, "generic types"},
	{syntax.TypeParameters, "generic declarations"}, {syntax.Varargs, "varargs"},
	{syntax.Interface, "interfaces"}, {syntax.Enum, "enums"}, {syntax.Record, "records"},
}

func constructNames() string {
	names := make([]string, len(constructs))
	for i, c := range constructs {
		names[i] = c.name
	}
	return strings.Join(names, ", ")
}

var usedConstructs = func() *measure.Probe {
	var kinds syntax.Set
	for _, c := range constructs {
		kinds = kinds.With(c.kind)
	}
	return measure.OnNodes(kinds, func(s *measure.Scanner, n syntax.Node) {
		if n.Kind() != syntax.Bitwise || n.Parent().Kind() == syntax.Binary { // not the bar of a multi-catch
			s.Mark(n.FirstToken().Span(), int(n.Kind()))
		}
	})
}()
