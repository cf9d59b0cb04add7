package analysis_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/internal/testenv"
)

func inWords(r *analysis.Result) string {
	text := fmt.Sprint(r.Skipped, r.Broken, r.CodeLines, r.Values, r.Declarations)
	for _, f := range r.Findings(analysis.FindingOptions{}) {
		text += fmt.Sprintln(f.Span, f.Message)
	}
	return text
}

// The versions of a file are what several students made of it, each also with a line lost.
func TestASeriesEqualsFreshAnalyses(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"Animal.java", "Field.java", "Simulator.java"} {
		handedOut, _ := os.ReadFile(testenv.Data(t, "classroom", "starter", name))
		paths, _ := filepath.Glob(filepath.Join(testenv.Data(t, "classroom", "submissions"), "*", name))
		for _, options := range []analysis.Options{{}, {Starter: analysis.NewStarter(handedOut)}} {
			var series analysis.Series
			for _, path := range paths[:10] {
				text, _ := os.ReadFile(path)
				lines := bytes.SplitAfter(text, []byte("\n"))
				lost := random.IntN(len(lines))
				var results []*analysis.Result
				versions := [][]byte{text, bytes.Join(slices.Delete(lines, lost, lost+1), nil), text, handedOut}
				for _, version := range versions {
					results = append(results, series.File(version, options))
				}
				for i, version := range versions { // afterwards, as a result must outlast the next version
					if got, want := inWords(results[i]), inWords(analysis.File(version, options)); got != want {
						t.Fatalf("%s, version %d, without line %d:\n%s\nwant\n%s", path, i, lost+1, got, want)
					}
				}
			}
		}
	}
}
