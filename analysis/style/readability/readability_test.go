package readability_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style/readability"
)

func find(inputs []measure.Input, id string) measure.Input {
	return inputs[slices.IndexFunc(readability.Inputs, func(in readability.Input) bool { return in.ID == id })]
}

// The header, `void run()`, has four tokens and one name. Lines count from it.
func TestInputsAndTheirLines(t *testing.T) {
	ln := math.Log1p
	for _, c := range []struct {
		id, above, body string
		value           float64
		first, last     int32
	}{
		{id: "size", body: "\tif (ok) { go(); }", value: ln(12), last: 2},
		{id: "names", body: "\tgo(row, row);", value: ln(3), last: 2},
		{id: "names", body: "\tgo(r, r);", value: ln(4), last: 2},
		{id: "statements", body: "\tgo();\n\tgo(1, 2, 3, 4,\n\t\t5, 6, 7);", value: ln(2), first: 2, last: 3},
		{id: "statements", body: "\tfor (int at = 0; at < 9; at++) go();", value: 0, first: 1, last: 1},
		{id: "lines", body: "\tgo();\n\tsay(\"" + strings.Repeat("é", 67) + "\"); // not counted", value: ln(2), first: 2, last: 2},
		{id: "parentheses", body: "\tgo();\n\tgo(one(two[0]));", value: ln(3), first: 2, last: 2},
		{id: "parentheses", body: "\tgo(() -> {\n\t\tstop();\n\t});", value: ln(1), first: 1, last: 1},
		{id: "paragraphs", body: "\tgo();\n\tgo();\n\n\tgo(); go();\n\tgo(); go();", value: ln((12*12 + 16*16) / 28.0), first: 4, last: 5},
		{id: "paragraphs", body: "\tgo();\n\n\tgo();\n\n\tgo();", value: ln(16), last: 5},
		{id: "branching", body: "\tif (ok)\n\t\twhile (ok) go();", value: ln(3), first: 2, last: 2},
		{id: "layout", body: "\tgo();\n\t\tgo();\n\tgo(); go();", value: 2.0 / 8, first: 2, last: 2},
		{id: "layout", body: "        go();\n\tgo();", value: 0},
		{id: "layout", body: "go();", value: 1.0 / 5, first: 1, last: 1},
		{id: "letters", body: "\tfor (int i = 0; ; i++)\n\t\tgo(i, x);", value: 1.0 / 10, first: 2, last: 2},
		{id: "letters", body: "\ttry { } catch (T e) { go(e); }", value: 0},
		{id: "comments", above: "/** Feeds the hungry cub (before winter) */", body: "\tfeed(hungryCub); go();", value: 30.0 / 33},
		{id: "comments", above: "/** This method feeds the hungry cub. */", body: "\tfeed(hungryCub); go();", value: 0},
		{id: "comments", above: "// private static feed(hungryCub)", body: "\tfeed(hungryCub); go();", value: 0},
		{id: "comments", above: "// Feed a hungry cub before winter.\n// Feed a hungry cub before winter.", body: "\tfeed(hungryCub); go();", value: 30.0 / 33},
		{id: "comments", above: "// Feed it if hungry before winter, and check the result.", body: "\tfeed(hungryCub, checkResult);", value: 0},
		{id: "comments", above: "// if (late) while (cold) feed(hungryCub);\n/** @param feedHungryCub before winter */", body: "\tfeed(hungryCub, checkResult);", value: 0},
		{id: "comments", above: "int n; // Feed a hungry cub before winter.", body: "\tfeed(hungryCub, checkResult);", value: 0},
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			text := strings.ReplaceAll("class C {\n"+c.above+"\nvoid run() {\n"+c.body+"\n}\n}", "\n", lineEnd)
			got := find(analysis.Program([]byte(text)).Declarations[1].Readability, c.id)
			if math.Abs(float64(got.Value)-c.value) > 1e-6 || got.First != c.first || got.Last != c.last {
				t.Errorf("%s of %q is %+v, want %.6f in lines %d to %d", c.id, text, got, c.value, c.first, c.last)
			}
		}
	}
}

func TestASnippetIsMeasuredAsItsMethodIs(t *testing.T) {
	const method = "/** Adds the odd cells. */\nint add(int[] cells) {\n\tint odd = 0;\n\n\tfor (int c : cells) {\n\t\tif (isOdd(abs(c))) odd += c;\n\t}\n\treturn odd;\n}"
	want := analysis.Program([]byte("class C {\n" + method + "\n}")).Declarations[1].Readability
	for name, text := range map[string]string{
		"whole":                   method,
		"without its end":         strings.TrimSuffix(method, "}"),
		"from inside its comment": strings.TrimPrefix(method, "/*"),
	} {
		snippet, err := analysis.MeasureSnippet([]byte(text))
		if err != nil || !slices.EqualFunc(snippet.Readability, want, func(a, b measure.Input) bool { return a.Value == b.Value }) {
			t.Errorf("%s: got %v, %v, want %v", name, snippet.Readability, err, want)
		}
	}
}

func TestAHugeMethodsNamesCountOnce(t *testing.T) {
	const distinct = 70_000 // more than their set starts with room for
	var names strings.Builder
	for i := range distinct {
		fmt.Fprintf(&names, "name%d,\n", i)
	}
	text := "class C {\nvoid run() {\ngo(" + strings.Repeat(names.String(), 2) + "0);\n}\n}"
	got := find(analysis.Program([]byte(text)).Declarations[1].Readability, "names")
	if want := float32(math.Log1p(distinct + 2)); got.Value != want {
		t.Errorf("got %v, want %v", got.Value, want)
	}
}
