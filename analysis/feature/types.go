package feature

import (
	"bytes"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/feature/words"
	"github.com/traitlens/traitlens/analysis/syntax"
)

const methodsPerClassGap = "Every named type counts, with the methods and constructors that it declares itself, with a body or not."

var typeFeatures = []*Feature{
	{
		ID: "classes", Title: "types", Unit: Count, Source: Gimenez, Label: "hf8",
		More: "many types", Less: "few types",
		About:   "The number of named classes, interfaces, enums, records and annotation types.",
		Example: "class Deck {\n    enum Suit { } }     // 2",
		Gap:     "Nested and local types count, and anonymous classes do not.",
		measure: count(typeNames),
	},
	{
		ID: "distinct-classes", Title: "different type names", Unit: Count, Source: Gimenez, Label: "hf9",
		AcrossFiles: true, ProjectOnly: true,
		More: "many different type names", Less: "few different type names",
		About:   "The number of different names among the types, in all files.",
		Example: "class List { class Node { } }\nclass Tree { class Node { } }  // 3",
		Gap:     "Types are told apart by their simple names.",
		measure: measure{
			of:   typeNames,
			read: func(f *File) Value { return whole(f.histogram(typeNames).distinct()) },
			pool: func(_ *Feature, pool *Pool) Value {
				seen := map[uint64]bool{}
				for _, file := range pool.files {
					for _, name := range file.typeNames {
						seen[name] = true
					}
				}
				return whole(len(seen))
			},
		},
	},
	{
		ID: "same-class-files", Title: "files that repeat a type name", Unit: Count, Source: Gimenez, Label: "hf1",
		AcrossFiles: true, ProjectOnly: true,
		More: "many files with one type name", Less: "few files with one type name",
		About:   "The number of files whose first type has the name of an earlier file's first type.",
		Example: "class Main { }          // in week1/Main.java\nclass Main { }          // in week2/Main.java: 1",
		Gap:     "We take the paper's samples that implement the same class to be those whose first types share a name.",
		measure: measure{
			of:      typeNames,
			counted: func(*File, mark) bool { return false },
			read:    func(*File) Value { return whole(0) }, // one file has no earlier one
			pool: func(_ *Feature, pool *Pool) Value {
				seen, repeats := map[uint64]bool{}, 0
				for _, file := range pool.files {
					if len(file.typeNames) > 0 {
						repeats += oneIf(seen[file.typeNames[0]])
						seen[file.typeNames[0]] = true
					}
				}
				return whole(repeats)
			},
		},
	},
	{
		ID: "methods-per-class-mean", Title: "mean methods per type", Unit: Methods, Source: Biel,
		More: "many methods per type", Less: "few methods per type",
		About:   "The mean number of methods in a type.",
		Example: "class Card { }\nclass Deck { Deck() { } void deal() { } }  // 1",
		Gap:     methodsPerClassGap,
		measure: mean(typeSizes),
	},
	{
		ID: "methods-per-class-p80", Title: "methods in the larger types", Unit: Methods, Source: Biel,
		More: "many large types", Less: "few large types",
		About:   "The number of methods within which 80% of the types stay.",
		Example: "class Card { }\nclass Deck { Deck() { } void deal() { } }  // 1.6",
		Gap:     methodsPerClassGap + p80Gap,
		measure: p80(typeSizes),
	},
	{
		ID: "methods-per-class-max", Title: "methods in the largest type", Unit: Methods, Source: Biel,
		More: "a very large type", Less: "no large type",
		About:   "The number of methods in the type that has most.",
		Example: "class Card { }\nclass Deck { Deck() { } void deal() { } }  // 2",
		Gap:     methodsPerClassGap,
		measure: maximum(typeSizes),
	},
	{
		ID: "imports", Title: "imports", Unit: Count, Source: Gimenez, Label: "hf5",
		More: "many imports", Less: "few imports",
		About:   "The number of import declarations.",
		Example: "import java.util.*;\nimport static java.lang.Math.max;  // 2",
		Gap:     "A wildcard, a static import and a module import count as one each.",
		measure: count(imports),
	},
	{
		ID: "foreign-classes", Title: "objects of other files' classes", Unit: Count, Source: Gimenez, Label: "hf4",
		More: "many objects of other files' classes", Less: "few objects of other files' classes",
		About:   "The number of `new` expressions whose class is neither in the JDK nor declared in the same file.",
		Example: "Object list = new ArrayList<>();\nObject deck = new Deck();  // 1",
		Gap: "Classes are known by their simple names and the file's imports, against the `java.*` modules of JDK 25. " +
			"Any program of several files has such objects, so the count says nothing about who wrote them.",
		measure: measure{
			of:      instantiations,
			counted: func(f *File, m mark) bool { return isForeign(f, m.value) },
			read: func(f *File) Value {
				n := 0
				for class, count := range f.histogram(instantiations).all() {
					n += count * oneIf(isForeign(f, class))
				}
				return whole(n)
			},
		},
	},
}

// A class is its name's hash, with the lowest bit set where the JDK has it.
func classValue(name []byte, inJDK bool) int { return int(xxhash.Sum64(name))&^1 | oneIf(inJDK) }

var typeNames = onNodes(syntax.Types, func(s *Scanner, n syntax.Node) {
	if name := n.Child(syntax.Name); name.Exists() {
		s.note(name.Span(), classValue(name.Text(), false))
		s.found.Declarations = append(s.found.Declarations, s.declaration(n, name))
	}
})

func typeNamesOf(f *File) (names []uint64) {
	for d := range f.declarations() {
		if d.IsType {
			names = append(names, xxhash.Sum64String(d.Name))
		}
	}
	return names
}

// typeSizes is a second pass, because a type's methods lie in many segments.
var typeSizes = newProbe(probe{across: func(f *File, types []mark) []mark {
	var open []int // by depth, the index of the latest type
	for d := range f.declarations() {
		if d.IsType {
			open = append(open[:min(d.depth, len(open))], len(types))
			types = append(types, mark{}.at(d.NameSpan))
		} else if d.depth > 0 && d.depth <= len(open) {
			types[open[d.depth-1]].value++
		}
	}
	return types
}})

func isJDKPackage(name []byte) bool {
	root := string(syntax.FirstWord(name))
	return root == "java" || root == "javax" || root == "jdk" || root == "sun" ||
		bytes.HasPrefix(name, []byte("com.sun.")) || bytes.HasPrefix(name, []byte("org.w3c.")) || bytes.HasPrefix(name, []byte("org.xml."))
}

var (
	imports          = onNodes(syntax.SetOf(syntax.Import), func(s *Scanner, n syntax.Node) { s.note(n.Span(), importValue(n)) })
	handedOutImports = tally()
)

func importValue(n syntax.Node) int {
	path := n.Child(syntax.QualifiedName)
	class := path.Last().Text()
	if path.Next().Kind() == syntax.Dot { // a wildcard
		class = nil
	}
	return classValue(class, isJDKPackage(path.Text()))
}

var instantiations = onNodes(syntax.SetOf(syntax.NewObject), func(s *Scanner, n syntax.Node) {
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
	s.note(class.Span(), classValue(name, inJDK))
})

func isForeign(f *File, class int64) bool {
	imported := func(class int64) bool {
		return f.histogram(imports).has(class) || f.histogram(handedOutImports).has(class)
	}
	name := class &^ 1
	return !f.histogram(typeNames).has(name) && !imported(name|1) && (class == name || imported(name))
}
