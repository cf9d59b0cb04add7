package syntax

import (
	"slices"
	"testing"

	"github.com/traitlens/traitlens/analysis/source"
)

func TestAStretchedWalkIsThatOfAParse(t *testing.T) {
	const sample = `/** Doc é. */ @interfac non-sealed class Ab<Tt> { // note
	voi f(in nul, recor record, boolea _a) { /**/ tru = no-seale + i.thi("a b\1x", 1e1, 'c', """
		text"""); _a.ne = STR."s\{fo}t"; Tt<Ab> va = (lon) yiel; }
}
`
	typed := []string{"", "d", "e", "f", "g", "l", "n", "r", "s", "t", "w", "_", "1", " ", "é", "×", "\"", "\\", "*", "/", "*/", "\n", "\r", "$", "."}
	walkOf := func(input []byte) ([]visit, bool) {
		parsed, err := parse(input, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer parsed.Close()
		return walk(parsed, nil), !parsed.RootNode().HasError()
	}
	visits, flawless := walkOf([]byte(sample))
	if !flawless {
		t.Fatal("the sample does not parse")
	}
	w, stretched := walked{[]byte(sample), visits}, 0
	for at := range len(sample) - 1 {
		for _, key := range typed {
			for removed := range 2 {
				text := source.Apply(w.input, source.Replace(at, at+removed, key))
				replaceCharacters(text)
				if got := w.stretched(text, nil); got != nil {
					stretched++
					if want, _ := walkOf(text); !slices.Equal(got, want) {
						t.Fatalf("a parse walks this otherwise:\n%s", text)
					}
				}
			}
		}
	}
	if stretched < 2000 {
		t.Errorf("only %d edits needed no parse", stretched)
	}
}
