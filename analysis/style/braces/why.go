package braces

import "github.com/traitlens/traitlens/analysis/measure"

var rationales = []measure.Rationale{
	{
		For: []string{"brace-consistency", "brace-use"}, Matters: true,
		Why: "A line added under a branch without braces runs every time, however it is indented, and a mix of both ways hides" +
			" that.",
		Before: `if (hot) { cool(); }
if (cold) { warm(); }
if (dry) { water(); }
if (dark) light();`,
		After: `if (hot) { cool(); }
if (cold) { warm(); }
if (dry) { water(); }
if (dark) { light(); }`,
	},
	{
		For: []string{"brace-placement"}, Matters: true,
		Why: "Neither place is better, but a reader who can count on one finds where each block starts without looking for it.",
		Before: `void grow() {
    if (wet) {
        while (light) {
            if (warm)
            {
                size++;
            }
        }
    }
}`,
		After: `void grow() {
    if (wet) {
        while (light) {
            if (warm) {
                size++;
            }
        }
    }
}`,
	},
}
