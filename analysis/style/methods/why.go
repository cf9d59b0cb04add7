package methods

import "github.com/traitlens/traitlens/analysis/measure"

var rationales = []measure.Rationale{
	{
		For:    []string{"functions"},
		Why:    "The number follows the size of the task; what counts is how much each method does.",
		Before: "void play() { deal(); bet(); show(); }",
		After: `void play() { start(); show(); }
void start() { deal(); bet(); }`,
	},
	{
		For: []string{"method-length-mean", "method-length-p80", "method-length-max"}, Matters: true,
		Why: "A long method has to be understood all at once, while short ones with good names can be read, tested and reused " +
			"one at a time.",
		Before: `void turn() {
    age++;
    hunger++;
    x += speed;
    y += climb;
}`,
		After: `void turn() {
    grow();
    move();
}
void grow() {
    age++;
    hunger++;
}
void move() {
    x += speed;
    y += climb;
}`,
	},
	{
		For: []string{"logic-blocks"}, Matters: true,
		Why: "A blank line between the stages of a method shows where one ends, though a short method needs none.",
		Before: `void copy() {
    open();
    read();
    write();
    close();
}`,
		After: `void copy() {
    open();
    read();

    write();
    close();
}`,
	},
	{
		For: []string{"nesting-max"}, Matters: true,
		Why: "Each level is one more condition to keep in mind for every line inside it.",
		Before: `void feed() {
    if (alive) {
        if (hungry) {
            eat();
        }
    }
}`,
		After: `void feed() {
    if (!alive || !hungry) {
        return;
    }
    eat();
}`,
	},
	{
		For: []string{"complexity-mean", "complexity-max"}, Matters: true,
		Why: "Each branch is one more path to follow and to test.",
		Before: `int price(int size) {
    if (size == 0) return 2;
    if (size == 1) return 3;
    return 5;
}`,
		After: `int[] prices = {2, 3, 5};
int price(int size) {
    return prices[size];
}`,
	},
}
