// Package modeltest holds what the tests of the model packages share.
package modeltest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
)

// Python runs a script that needs scikit-learn and SciPy, with JSON on its standard input and output.
func Python(t *testing.T, script string, input, output any) {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs Python")
	}
	data, err := json.Marshal(input)
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "python3"), script)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(data), &stderr
	data, err = cmd.Output()
	if strings.Contains(stderr.String(), "ModuleNotFoundError") {
		testenv.Missing(t, "it needs a python3 with scikit-learn and SciPy on PATH")
	}
	if err == nil {
		err = json.Unmarshal(data, output)
	}
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, &stderr)
	}
}

// Near fails the test unless got and want agree within a tolerance.
func Near(t *testing.T, what string, tolerance float64, got, want []float64) {
	t.Helper()
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("%s: got %d numbers, want %d", what, len(got), len(want))
	}
	for i := range got {
		if gap := math.Abs(got[i] - want[i]); gap > tolerance || math.IsNaN(gap) {
			t.Errorf("%s: number %d is %.10g, want %.10g within %g", what, i, got[i], want[i], tolerance)
			return
		}
	}
}

// Features are the ids in the samples of Authors. The last is missing from many programs.
var Features = []string{"comment-ratio", "line-length-mean", "loops", "naming", "brace-use"}

// Authors invents authors of four programs each. The first trait follows their first feature, and how often they write
// the word "curious". The other traits are noise.
func Authors(n int, seed uint64) (samples []model.Sample, labels [][]float64) {
	random := rand.New(rand.NewPCG(seed, 0))
	for author := range n {
		habits := make([]float64, len(Features))
		for f := range habits {
			habits[f] = random.Float64()
		}
		scores := make([]float64, len(model.Traits))
		for t := range scores {
			scores[t] = 50 + 4*math.Round(2*random.NormFloat64())
		}
		scores[0] = 34 + 4*math.Round(8*habits[0]+random.NormFloat64()/2)
		sample := model.Sample{Pooled: map[string]float64{}}
		for range 4 {
			p := model.Program{CodeLines: 20 + random.IntN(100), Inputs: map[string]float64{}}
			for f, id := range Features {
				if f < len(Features)-1 || author%5 > 0 && random.IntN(2) == 0 {
					p.Inputs[id], sample.Pooled[id] = habits[f]+random.NormFloat64()/20, habits[f]
				}
			}
			p.Values, p.Methods = p.Inputs, []map[string]float64{{"nesting-max": float64(random.IntN(4))}}
			for range 30 {
				word, construct := fmt.Sprint("word", random.IntN(12)), ""
				if chance := random.Float64(); chance < (habits[0]-0.5)/2 {
					word = "curious"
				} else if chance > 0.9 {
					word, construct = fmt.Sprint("by", author), "NAME"
				}
				p.Tokens = append(p.Tokens, model.Token{Start: len(p.Text), End: len(p.Text) + len(word), Construct: construct})
				p.Text += word + " "
			}
			sample.Programs = append(sample.Programs, p)
		}
		sample.Inputs = sample.Pooled
		samples, labels = append(samples, sample), append(labels, scores)
	}
	return samples, labels
}
