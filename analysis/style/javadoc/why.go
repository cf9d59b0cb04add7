package javadoc

import "github.com/traitlens/traitlens/analysis/measure"

var rationales = []measure.Rationale{
	{
		For: []string{"documented", "doc-missing"}, Matters: true,
		Why: "A doc comment is what an editor shows to whoever calls the method, who would otherwise have to read its body.",
		Before: `/** A pile of cards. */
public interface Deck {
    /** Puts the cards in random order. */
    void shuffle();
    /** Counts the cards that are left. */
    int size();
    Card deal();
}`,
		After: `/** A pile of cards. */
public interface Deck {
    /** Puts the cards in random order. */
    void shuffle();
    /** Counts the cards that are left. */
    int size();
    /** Takes the top card, or gives null if there is none. */
    Card deal();
}`,
	},
	{
		For: []string{"doc-mismatch"}, Matters: true,
		Why: "A caller trusts the doc comment, so one that lists the wrong parameters is worse than none.",
		Before: `/** @param field where to move to */
void move(Location target) { }`,
		After: `/** @param target where to move to */
void move(Location target) { }`,
	},
	{
		For: []string{"doc-copied"}, Matters: true,
		Why: "A comment about another class tells the reader something false, and casts doubt on the comments that are right.",
		Before: `class Lynx {
    // The days since this wolf last ate.
    int hunger;
}`,
		After: `class Lynx {
    // The days since this lynx last ate.
    int hunger;
}`,
	},
}
