package statements

import "github.com/traitlens/traitlens/analysis/measure"

var rationales = []measure.Rationale{
	{
		For: []string{"multi-statement"}, Matters: true,
		Why: "A second statement on a line is easy to overlook, and a debugger or a stack trace cannot point at it.",
		Before: `void reset() {
    clear();
    score = 0;
    lives = 3;
    level = 1; start();
}`,
		After: `void reset() {
    clear();
    score = 0;
    lives = 3;
    level = 1;
    start();
}`,
	},
}
