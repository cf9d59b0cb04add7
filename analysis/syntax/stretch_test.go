package syntax

import (
	"math/rand/v2"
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
	typed := []string{"", "", "", "d", "e", "f", "g", "l", "n", "r", "s", "t", "w", "_", "1", " ", "é", "×", "\"", "\\", "*", "/", "*/", "\n", "\r", "$", "."}
	walkOf := func(input []byte) ([]visit, bool) {
		parsed, err := parse(input, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer parsed.Close()
		return walk(parsed, nil), !parsed.RootNode().HasError()
	}
	random, stretched := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		w, flawless := walked{input: []byte(sample)}, false
		if w.visits, flawless = walkOf(w.input); !flawless {
			t.Fatal("the sample does not parse")
		}
		for at, goesOn := random.IntN(len(sample)-8), true; goesOn && at < len(w.input)-2; at += random.IntN(2) {
			text := source.Apply(w.input, source.Replace(at, at+random.IntN(3)/2, typed[random.IntN(len(typed))]))
			replaceCharacters(text)
			if goesOn = w.stretch(text) && random.IntN(4) > 0; slices.Equal(w.input, text) {
				if stretched++; !slices.Equal(w.visits, first(walkOf(text))) {
					t.Fatalf("a parse walks this otherwise:\n%s", text)
				}
			}
		}
	}
	if stretched < 500 {
		t.Errorf("only %d edits needed no parse", stretched)
	}
}

func first[T any](value T, _ bool) T { return value }
