// Package readability measures the inputs of the readability model, on a method or on a fragment that need not parse.
//
// No input pays for a silly edit. Code is counted in tokens and without white space, and a one-letter name costs as
// much as any.
// A statement that shares a line is out of place. Blank lines divide nothing once most statements have one,
// and a comment earns only for the words that it shares with the code, each once, and only if it adds some of its own.
package readability

import (
	"math"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Input is one thing that makes code harder to read, or easier.
type Input struct {
	ID, Title string
	// Eases is the sign of its weight, which is fixed before any fit.
	Eases bool
	// Reason names it where it lowers a score, and Advice says what to do then.
	Reason, Advice string
	About          string

	read func(*counts) (amount float64, worst place)
	mild func(*counts) bool // can be nil
	// logUnit is set where the model reads the logarithm of the amount, in units of this size.
	logUnit float64
}

func (in *Input) value(amount float64) float64 {
	if in.logUnit == 0 {
		return amount
	}
	return math.Log1p(amount / in.logUnit)
}

// Amount gives what About describes, from the value that the model reads.
func (in *Input) Amount(value float64) float64 {
	if in.logUnit == 0 {
		return value
	}
	return in.logUnit * math.Expm1(value)
}

// Inputs are in the order of a method's Readability.
var Inputs = []Input{
	{
		ID: "size", Title: "size", logUnit: 1, Reason: "much code", Advice: "Move each step into a method with a name of its own.",
		About: "tokens, without braces",
		read:  func(c *counts) (float64, place) { return float64(c.tokens), c.whole },
	},
	{
		ID: "names", Title: "different names", logUnit: 1, Reason: "many different names", Advice: "Give the method one job, so that it has fewer things to keep in mind.",
		About: "different names; a one-letter name is new at each use",
		read:  func(c *counts) (float64, place) { return float64(c.names), c.whole },
	},
	{
		ID: "statements", Title: "long statements", logUnit: 1, Reason: "long statements", Advice: "Put a part into a variable that says what it is, or pass fewer parameters.",
		About: "tokens beyond the 15th of each statement",
		read:  func(c *counts) (float64, place) { return float64(c.statements.excess), c.statements.longest.place },
	},
	{
		ID: "lines", Title: "crowded lines", logUnit: 5, Reason: "crowded lines", Advice: "Break the line where its parts divide.",
		About: "characters beyond the 70th of each line, without spaces and comments; a name counts as 8 to 16, and a very short one as 16",
		read:  func(c *counts) (float64, place) { return float64(c.lines.excess), c.lines.longest.place },
	},
	{
		ID: "parentheses", Title: "parentheses", logUnit: 1, Reason: "nested parentheses", Advice: "Work out the inner part first, in a variable of its own.",
		About: "parentheses and brackets, each counted by how many it stands in",
		read:  func(c *counts) (float64, place) { return float64(c.nestedBrackets), c.deepest.place },
		mild:  func(c *counts) bool { return c.deepest.amount <= 2 }, // as in if (list.isEmpty())
	},
	{
		ID: "paragraphs", Title: "unbroken blocks", logUnit: 1, Reason: "a long unbroken block", Advice: "Put a blank line between its steps.",
		About: "tokens between the blank lines round a token, on average",
		read:  (*counts).paragraphLength,
	},
	{
		ID: "branching", Title: "branching", logUnit: 1, Reason: "nested branches", Advice: "Return early, or move the inner branches into a method.",
		About: "cognitive complexity",
		read:  func(c *counts) (float64, place) { return float64(c.branching.amount), c.branching.place },
	},
	{
		ID: "layout", Title: "uneven layout", Reason: "uneven layout", Advice: "Give each statement its own line, one step deeper than its block.",
		About: "the share of statements that share a line or are indented out of step",
		read:  func(c *counts) (float64, place) { return share(c.misplaced.amount, c.placed), c.misplaced.place },
	},
	{
		ID: "letters", Title: "one-letter names", Reason: "one-letter names", Advice: "Name each variable for what it holds.",
		About: "the share of names that are one letter, but for a loop's `i`, `j` and `k` and a catch's `e`",
		read:  func(c *counts) (float64, place) { return share(c.letters.amount, c.nameUses), c.letters.place },
	},
	{
		ID: "comments", Title: "explanation", Eases: true, Reason: "little explanation", Advice: "Say in a comment what it does with what, and why.",
		About: "words that its comments share with its names, for each 10 tokens, up to 1; a comment must also add words of its own",
		read: func(c *counts) (float64, place) {
			return min(10*float64(c.explained)/float64(c.tokens+20), 1), place{c.whole.first, c.whole.first}
		},
	},
}

// share adds a few to the total, so that one place in a tiny method is not all of it.
func share(count, total int) float64 { return float64(count) / float64(total+4) }

// Branching is the cognitive complexity of some code, and the line of the branch or loop that adds most to it.
type Branching struct{ Complexity, Line int }

// Measure gives the value of each input for a method, with the comments above it, or for the root of a fragment.
// Its lines count from the line of origin.
func Measure(tree *syntax.Tree, n syntax.Node, origin int, branching Branching) (tokens int, values []measure.Input) {
	c := count(tree, n)
	defer c.release()
	c.branching = peak{branching.Complexity, place{branching.Line, branching.Line}}
	values = make([]measure.Input, len(Inputs))
	for i := range Inputs {
		amount, worst := Inputs[i].read(c)
		values[i] = measure.Input{Value: float32(Inputs[i].value(amount)), First: int32(max(worst.first, origin) - origin), Last: int32(max(worst.last, origin) - origin)}
		values[i].Mild = Inputs[i].mild != nil && Inputs[i].mild(c)
	}
	return c.tokens, values
}
