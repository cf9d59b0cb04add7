package constructs

import "github.com/traitlens/traitlens/analysis/measure"

var rationales = []measure.Rationale{
	{
		For: []string{"loops"},
		Why: "It follows the task, though a library call can sometimes say what a loop spells out.",
		Before: `for (int i = 0; i < seats.length; i++) {
    seats[i] = 0;
}`,
		After: "Arrays.fill(seats, 0);",
	},
	{
		For: []string{"switch-ratio"},
		Why: "A `switch` suits many cases of one value and an `if` suits the rest, so the share follows the task.",
		Before: `if (key == 'w') up();
else if (key == 's') down();`,
		After: `switch (key) {
    case 'w' -> up();
    case 's' -> down();
}`,
	},
	{
		For: []string{"catches"},
		Why: "The number follows the libraries that you call; what counts is what each `catch` does about the failure.",
		Before: `try { load(); }
catch (IOException e) { report(e); }
catch (ParseException e) { report(e); }`,
		After: `try { load(); }
catch (IOException | ParseException e) { report(e); }`,
	},
	{
		For: []string{"allocations"},
		Why: "It follows the task, and Java makes small objects cheaply.",
		Before: `int a = new Random().nextInt();
int b = new Random().nextInt();`,
		After: `Random random = new Random();
int a = random.nextInt();
int b = random.nextInt();`,
	},
	{
		For: []string{"prints"},
		Why: "It follows the task, though prints that were left from debugging do clutter the output.",
		Before: `System.out.println("here");
System.out.println(total);`,
		After: "System.out.println(total);",
	},
	{
		For: []string{"minus-one"},
		Why: "`-1` for \"none\" is common in Java's own library, though a name says it more plainly.",
		Before: `int winner = -1;
int loser = -1;`,
		After: `final int NOBODY = -1;
int winner = NOBODY;
int loser = NOBODY;`,
	},
	{
		For: []string{"chain-depth-p80", "chain-depth-max"}, Matters: true,
		Why: "A chain that reaches through several objects breaks when any of them changes; a stream or a builder is long for " +
			"a good reason.",
		Before: "game.getBoard().getCell(at).getPiece().remove();",
		After:  "game.removePiece(at);",
	},
	{
		For: []string{"syntax-breadth"},
		Why: "It grows with experience and with the task, and using more kinds of construct is no aim in itself.",
		Before: `if (won) prize = 10;
else prize = 0;
if (late) fine();`,
		After: `prize = won ? 10 : 0;
if (late) fine();`,
	},
}
