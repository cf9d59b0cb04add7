package names

import "github.com/traitlens/traitlens/analysis/measure"

var rationales = []measure.Rationale{
	{
		For: []string{"variable-name-length-mean", "variable-name-length-p80"}, Matters: true,
		Why: "A name that says what it holds spares the reader a search, though length alone does nothing, and `i` is right " +
			"for a short loop.",
		Before: "double t = p * n;",
		After:  "double total = price * count;",
	},
	{
		For:    []string{"english-names"},
		Why:    "Whole words are easier than abbreviations, but the language is for you and your course to choose.",
		Before: "int anzahl = 0;",
		After:  "int count = 0;",
	},
	{
		For: []string{"vocabulary"},
		Why: "It follows the task more than the author, and calling one thing by one word is good even though it lowers the " +
			"figure.",
		Before: "int carCount, vehicleSpeed, autoWeight;",
		After:  "int carCount, carSpeed, carWeight;",
	},
	{
		For: []string{"naming"}, Matters: true,
		Why: "Java's readers tell a type from a variable or a constant by its capitals, so a name that breaks the pattern is " +
			"misread.",
		Before: `class Fox {
    int age;
    int foodLevel;
    void Hunt() { }
}`,
		After: `class Fox {
    int age;
    int foodLevel;
    void hunt() { }
}`,
	},
}
