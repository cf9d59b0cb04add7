package indentation

import "github.com/traitlens/traitlens/analysis/measure"

var rationales = []measure.Rationale{
	{
		For: []string{"indentation"}, Matters: true,
		Why: "People read the structure from the indentation and the compiler from the braces, so a line that is out of step " +
			"misleads.",
		Before: `void feed() {
    open();
    if (hungry) {
        fill();
    }
        close();
}`,
		After: `void feed() {
    open();
    if (hungry) {
        fill();
    }
    close();
}`,
	},
}
