package reliability

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
)

// The figure is SciPy's, from spearmanr.
func TestSpearmanAgreesWithSciPyOnTies(t *testing.T) {
	if got := spearman([]float64{1, 2, 2, 3, 5, 5, 5, 9}, []float64{2, 1, 4, 4, 3, 9, 7, 7}); math.Abs(got-0.7144097) > 1e-6 {
		t.Errorf("got %v", got)
	}
}

func TestWhatFollowsTheAuthorIsToldFromWhatFollowsTheFile(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	authors := make([]author, 60)
	for i := range authors {
		for k := range 6 {
			// An author's names have one length. The length of a comment is drawn for each file.
			text := fmt.Sprintf("class A {\n// A %s word.\nint %s;\n}\n", strings.Repeat("o", 2+random.IntN(40)), strings.Repeat("n", 1+i))
			authors[i] = append(authors[i], analysis.ProjectFile{Path: fmt.Sprint(k), Summary: analysis.Program([]byte(text)).Summary})
		}
	}
	figures := splitHalf("made up", authors)
	if got := figures["variable-name-length-mean"]; got.Correlation != 1 || got.Authors != 60 {
		t.Errorf("the authors' own habit: %+v", got)
	}
	if got, measured := figures["comment-length-mean"]; !measured || math.Abs(got.Correlation) > 0.3 {
		t.Errorf("noise: %+v", got)
	}
	if got, measured := figures["minus-one"]; measured {
		t.Errorf("a feature in which no one differs: %+v", got)
	}
}

func TestLayoutIsSteadyAndRareTokensAreNot(t *testing.T) {
	for id, want := range map[string]bool{
		"operator-spacing": true, "brace-placement": true, "line-length-mean": true,
		"minus-one": false, "aligned-brackets": false, "aligned-assignments": false, "a feature of tomorrow": false,
	} {
		if Steady(id) != want {
			t.Errorf("%s is steady: %t, from %v", id, !want, Of(id))
		}
	}
}
