package comments

import "github.com/traitlens/traitlens/analysis/measure"

var rationales = []measure.Rationale{
	{
		For: []string{"comments"}, Matters: true, Course: measure.Style{none},
		Why:    "Comments are welcome as a rule. An exercise can forbid them, so that the names have to do the explaining.",
		Before: `int d; // days late`,
		After:  `int daysLate;`,
	},
	{
		For: []string{"comment-ratio", "comment-lines"},
		Why: "The amount says little: a comment helps when it gives a reason, and one that repeats the code is only more to " +
			"read.",
		Before: `// Declare the limit.
// Set it to 3.
int limit = 3;`,
		After: `// The bank locks the card at the fourth try.
int limit = 3;`,
	},
	{
		For: []string{"comment-length-mean", "comment-length-p80", "comment-length-max"},
		Why: "A comment should be as long as its reason needs, and no length is right in itself.",
		Before: `// Careful!
int limit = 3;`,
		After: `// The bank locks the card at the fourth try.
int limit = 3;`,
	},
	{
		For: []string{"commented-code"}, Matters: true,
		Why: "A reader cannot tell whether code in a comment is a plan, a spare or rubbish, and no compiler keeps it true.",
		Before: `// speed = speed * 2;
speed = speed + 1;`,
		After: "speed = speed + 1;",
	},
}
