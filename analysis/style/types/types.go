// Package types measures the types that a file declares, imports and instantiates.
package types

import (
	"bytes"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style/internal/words"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Topic is types.
var Topic = &measure.Topic{
	Heading:    "Types",
	Rationales: rationales,
	Features:   features,
	Probes:     []*measure.Probe{importedClasses},
}

const methodsPerClassNotes = "Every named type counts, with the methods and constructors that it declares itself, with a body or not."

var features = []*measure.Feature{
	{
		ID: "classes", Title: "types", Unit: measure.Count, Source: measure.Gimenez, Label: "hf8",
		More: "many types", Less: "few types",
		About:     "The number of named classes, interfaces, enums, records and annotation types.",
		Example:   "class Deck {\n    enum Suit { } }     // 2",
		Notes:     "Nested and local types count, and anonymous classes do not.",
		Statistic: measure.CountOf(typeNames),
	},
	{
		ID: "distinct-classes", Title: "different type names", Unit: measure.Count, Source: measure.Gimenez, Label: "hf9",
		AcrossFiles: true, ProjectOnly: true,
		More: "many different type names", Less: "few different type names",
		About:   "The number of different names among the types, in all files.",
		Example: "class List { class Node { } }\nclass Tree { class Node { } }  // 3",
		Notes:   "Types are told apart by their simple names.",
		Statistic: measure.Statistic{
			Of:     typeNames,
			Read:   func(f *measure.File) measure.Value { return measure.Number(f.Histogram(typeNames).Distinct()) },
			Across: newNames, Aggregate: countNames,
		},
	},
	{
		ID: "same-class-files", Title: "files that repeat a type name", Unit: measure.Count, Source: measure.Gimenez, Label: "hf1",
		AcrossFiles: true, ProjectOnly: true,
		More: "many files with one type name", Less: "few files with one type name",
		About:   "The number of files whose first type has the name of an earlier file's first type.",
		Example: "class Main { }          // in week1/Main.java\nclass Main { }          // in week2/Main.java: 1",
		Notes:   "We take the paper's samples that implement the same class to be those whose first types share a name.",
		Statistic: measure.Statistic{
			Of:     typeNames,
			Read:   func(*measure.File) measure.Value { return measure.Number(0) }, // one file has no earlier one
			Across: repeatedFirstType, Aggregate: countRepeatedFirstTypes,
		},
	},
	{
		ID: "methods-per-class-mean", Title: "mean methods per type", Unit: measure.Methods, Source: measure.Biel, FollowsTask: true,
		More: "many methods per type", Less: "few methods per type",
		About:     "The mean number of methods in a type.",
		Example:   "class Card { }\nclass Deck { Deck() { } void deal() { } }  // 1",
		Notes:     methodsPerClassNotes,
		Statistic: measure.MeanOf(typeSizes),
	},
	{
		ID: "methods-per-class-p80", Title: "methods in the larger types", Unit: measure.Methods, Source: measure.Biel,
		More: "many large types", Less: "few large types",
		About:     "The number of methods within which 80% of the types stay.",
		Example:   "class Card { }\nclass Deck { Deck() { } void deal() { } }  // 1.6",
		Notes:     methodsPerClassNotes + measure.P80Notes,
		Statistic: measure.P80Of(typeSizes),
	},
	{
		ID: "methods-per-class-max", Title: "methods in the largest type", Unit: measure.Methods, Source: measure.Biel,
		More: "a very large type", Less: "no large type",
		About:     "The number of methods in the type that has most.",
		Example:   "class Card { }\nclass Deck { Deck() { } void deal() { } }  // 2",
		Notes:     methodsPerClassNotes,
		Statistic: measure.MaxOf(typeSizes),
	},
	{
		ID: "imports", Title: "imports", Unit: measure.Count, Source: measure.Gimenez, Label: "hf5",
		More: "many imports", Less: "few imports",
		About:     "The number of import declarations.",
		Example:   "import java.util.*;\nimport static java.lang.Math.max;  // 2",
		Notes:     "A wildcard, a static import and a module import count as one each.",
		Statistic: measure.CountOf(imports),
	},
	{
		ID: "foreign-classes", Title: "objects of other files' classes", Unit: measure.Count, Source: measure.Gimenez, Label: "hf4",
		More: "many objects of other files' classes", Less: "few objects of other files' classes",
		About:   "The number of `new` expressions whose class is neither in the JDK nor declared in the same file.",
		Example: "Object list = new ArrayList<>();\nObject deck = new Deck();  // 1",
		Notes: "Classes are known by their simple names and the file's imports, against the `java.*` modules of JDK 25. " +
			"Any program of several files has such objects, so the count says nothing about who wrote them.",
		Statistic: measure.Statistic{
			Of:      instantiations,
			Counted: func(f *measure.File, m measure.Mark) bool { return isForeign(f, m.Value) },
			Read: func(f *measure.File) measure.Value {
				n := 0
				for class, count := range f.Histogram(instantiations).All() {
					n += count * measure.OneIf(isForeign(f, class))
				}
				return measure.Number(n)
			},
		},
	},
}

// A class is its name's hash, with the lowest bit set where the JDK has it.
func classValue(name []byte, inJDK bool) int {
	return int(xxhash.Sum64(name))&^1 | measure.OneIf(inJDK)
}

var typeNames = &measure.Probe{On: syntax.Types, Summed: true, Node: func(s *measure.Scanner, n syntax.Node) {
	if name := n.Child(syntax.Name); name.Exists() {
		s.Mark(name.Span(), classValue(name.Text(), false))
		s.Record(name.Span(), xxhash.Sum64(name.Text()), nil)
		s.Declare(n, name)
	}
}}

// typeSizes is a second pass, because a type's methods lie in many segments.
var typeSizes = &measure.Probe{File: func(f *measure.File, types []measure.Mark) []measure.Mark {
	var open []int // by depth, the index of the latest type
	for d := range f.Declarations() {
		if d.IsType {
			open = append(open[:min(d.Depth, len(open))], len(types))
			types = append(types, measure.Mark{}.At(d.NameSpan))
		} else if d.Depth > 0 && d.Depth <= len(open) {
			types[open[d.Depth-1]].Value++
		}
	}
	return types
}}

func isJDKPackage(name []byte) bool {
	root := string(syntax.FirstWord(name))
	return root == "java" || root == "javax" || root == "jdk" || root == "sun" ||
		bytes.HasPrefix(name, []byte("com.sun.")) || bytes.HasPrefix(name, []byte("org.w3c.")) || bytes.HasPrefix(name, []byte("org.xml."))
}

var imports = measure.OnNodes(syntax.SetOf(syntax.Import), func(s *measure.Scanner, n syntax.Node) { s.Mark(n.Span(), 1) })

// importedClasses includes imports that were handed out, since they still tell where a class is from.
var importedClasses = &measure.Probe{
	On: syntax.SetOf(syntax.Import), Everywhere: true,
	Node: func(s *measure.Scanner, n syntax.Node) { s.Mark(n.Span(), importValue(n)) },
}

func importValue(n syntax.Node) int {
	path := n.Child(syntax.QualifiedName)
	class := path.Last().Text()
	if path.Next().Kind() == syntax.Dot { // a wildcard
		class = nil
	}
	return classValue(class, isJDKPackage(path.Text()))
}

var instantiations = measure.OnNodes(syntax.SetOf(syntax.NewObject), func(s *measure.Scanner, n syntax.Node) {
	class := n.Child(syntax.NewWord).Next()
	for class.Kind() == syntax.Annotation || class.Kind() == syntax.TypeArguments {
		class = class.Next()
	}
	// Outer.Inner is from wherever Outer is.
	name := class.FirstToken().Text()
	inJDK := words.IsJDKClass(string(name))
	if qualified := class.FirstToken().Parent().Kind() == syntax.QualifiedType; qualified || n.Child(syntax.TypeBody).Exists() {
		inJDK = qualified && isJDKPackage(class.Text()) || words.IsJDKSupertype(string(name))
	}
	s.Mark(class.Span(), classValue(name, inJDK))
})

func isForeign(f *measure.File, class int64) bool {
	imported := f.Histogram(importedClasses).Has
	name := class &^ 1
	return !f.Histogram(typeNames).Has(name) && !imported(name|1) && (class == name || imported(name))
}
