package alignment

import "github.com/traitlens/traitlens/analysis/measure"

var rationales = []measure.Rationale{
	{
		For: []string{"alignment"}, Matters: true, Course: measure.Style{on},
		Why: "Code that many people read is easier on them in one style, so a course can ask for columns or for none.",
		Before: `column = 0;
row = 0;`,
		After: `column = 0;
row    = 0;`,
	},
	{
		For: []string{"aligned-assignments"},
		Why: aMatterOfTaste,
		Before: `row = 0;
column = 0;
depth = 1;`,
		After: `row    = 0;
column = 0;
depth  = 1;`,
	},
	{
		For: []string{"aligned-comments"},
		Why: aMatterOfTaste,
		Before: `int age; // in days
int weight; // in grams
int speed; // in steps`,
		After: `int age;    // in days
int weight; // in grams
int speed;  // in steps`,
	},
	{
		For: []string{"aligned-brackets"},
		Why: aMatterOfTaste,
		Before: `cut(1);
shuffle(2);
deal(5);`,
		After: `cut    (1);
shuffle(2);
deal   (5);`,
	},
	{
		For: []string{"aligned-punctuation"},
		Why: aMatterOfTaste,
		Before: `put(1, a);
put(100, b);
put(10, c);`,
		After: `put(1  , a);
put(100, b);
put(10 , c);`,
	},
}

const aMatterOfTaste = "Lining up is a matter of taste: columns are quick to scan, and have to be redone when one line changes."
