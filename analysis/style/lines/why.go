package lines

import "github.com/traitlens/traitlens/analysis/measure"

var rationales = []measure.Rationale{
	{
		For: []string{"line-length-mean", "line-length-p80"}, Matters: true,
		Why:    "A long line holds more to keep in mind at once, and its end is often off the screen.",
		Before: "double due = price * count - (member ? price * count * 0.1 : 0) + fee;",
		After: `double sum = price * count;
double discount = member ? sum * 0.1 : 0;
double due = sum - discount + fee;`,
	},
	{
		For: []string{"whitespace-ratio"},
		Why: "It mostly follows the width of your indentation and the depth of your code, and no amount is the right one.",
		Before: `void stop() {
  speed = 0;
}`,
		After: `void stop() {
    speed = 0;
}`,
	},
}
