package syntax

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/traitlens/traitlens/analysis/source"
	_ "github.com/traitlens/traitlens/internal/testenv/seeded"
)

// spacedOut has a space between any two tokens, and many that would fuse without it.
const spacedOut = `import a . b ; class A < T extends B < C < T > > > { int f ( int ... a ) { /**/ ` +
	`x = a - - b + + c / d * e ; y = p && ! q << 1 >> - 2 ? "" : "" ; z = "" + "x" . y ( 1 , .5 ) ; ` +
	`s = o instanceof P ( final int i ) ; w = u \u002b + v ; r = k == 1 ; i = i ++ + ++ j ; return a :: b ; } }`

func TestRelayoutGivesTheTreeOfAParse(t *testing.T) {
	old, err := Parse(source.New([]byte(spacedOut)))
	if err != nil || old.Broken() {
		t.Fatal(err, old.Errors)
	}
	gaps := []string{"", "", "", "\n", "\r", "\r\n\t", "/**/", " /* a\n b */ ", "// c\n", "// d", `/* \u002a/ x /* */`, ";", "/*"}
	moved := 0
	rapid.Check(t, func(t *rapid.T) {
		tokens := strings.SplitAfter(spacedOut, " ")
		for range rapid.IntRange(1, 4).Draw(t, "edits") {
			i := rapid.IntRange(0, len(tokens)-1).Draw(t, "token")
			tokens[i] = strings.TrimSuffix(tokens[i], " ") + rapid.SampledFrom(gaps).Draw(t, "gap")
		}
		text := source.New([]byte(strings.Join(tokens, "")))
		if got := old.Relayout(text); got != nil {
			moved++
			sameTree(t, text, got)
		}
	})
	for i := range strings.Count(spacedOut, " ") { // each gap closed by itself
		tokens := strings.SplitAfter(spacedOut, " ")
		tokens[i] = strings.TrimSuffix(tokens[i], " ")
		text := source.New([]byte(strings.Join(tokens, "")))
		if got := old.Relayout(text); got != nil {
			moved++
			sameTree(t, text, got)
		}
	}
	if moved < 50 {
		t.Errorf("only %d texts needed no parse", moved)
	}
}

func sameTree(t rapid.TB, text *source.Text, got *Tree) {
	want, err := Parse(text)
	if err != nil || !isSame(got, want) {
		t.Fatalf("%s gives another tree (%v)", text.Bytes(), err)
	}
}
