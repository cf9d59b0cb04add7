package operators

import "github.com/traitlens/traitlens/analysis/measure"

var rationales = []measure.Rationale{
	{
		For: []string{"operator-spacing"}, Matters: true,
		Why: "Spaced or tight is your choice, but the eye takes a change of spacing to mean something, such as what binds " +
			"first.",
		Before: `left = 0;
top = 0;
width = 80;
height=24;`,
		After: `left = 0;
top = 0;
width = 80;
height = 24;`,
	},
}
