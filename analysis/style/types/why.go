package types

import "github.com/traitlens/traitlens/analysis/measure"

var rationales = []measure.Rationale{
	{
		For:    []string{"classes", "distinct-classes"},
		Why:    "The number follows the size of the task, though values that always travel together do deserve a type.",
		Before: "class Robot { int x, y; }",
		After: `record Point(int x, int y) { }
class Robot { Point place; }`,
	},
	{
		For: []string{"same-class-files"},
		Why: "It says how your files are arranged, such as one `Main` for each exercise, and nothing of the code in them.",
		Before: `// in week1/Main.java
class Main { }
// in week2/Main.java
class Main { }`,
		After: `// in Sorting.java
class Sorting { }
// in Searching.java
class Searching { }`,
	},
	{
		For: []string{"methods-per-class-mean", "methods-per-class-p80", "methods-per-class-max"}, Matters: true,
		Why: "A type with very many methods often has several jobs, so that a change to one can break another; below that, the" +
			" number says little.",
		Before: `class Game {
    void play() { }
    void save() { }
    void load() { }
}`,
		After: `class Game {
    void play() { }
}
class Store {
    void save() { }
    void load() { }
}`,
	},
	{
		For: []string{"imports"},
		Why: "It follows the libraries that the task needs, and whether your editor writes wildcards.",
		Before: `import java.util.List;
import java.util.Map;`,
		After: "import java.util.*;",
	},
	{
		For: []string{"foreign-classes"},
		Why: "Any program of several files makes objects of its other classes.",
		Before: `class Deck { }
Deck deck = new Deck();`,
		After: "Deck deck = new Deck();",
	},
}
