package clones

import "github.com/traitlens/traitlens/analysis/measure"

var rationales = []measure.Rationale{
	{
		For: []string{"duplication"}, Matters: true,
		Why: "A fault in copied code has to be found and fixed in every copy, and one is usually forgotten.",
		Before: `int sumOfWins() {
    int sum = 0;
    for (int n : wins) {
        sum += n;
    }
    log(sum);
    return sum;
}
int sumOfLosses() {
    int sum = 0;
    for (int n : losses) {
        sum += n;
    }
    log(sum);
    return sum;
}`,
		After: `int sumOf(int[] numbers) {
    int sum = 0;
    for (int n : numbers) {
        sum += n;
    }
    log(sum);
    return sum;
}`,
	},
}
