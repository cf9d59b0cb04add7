package learn

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/internal/modeltest"
)

func TestVectorizersAgreeWithScikitLearn(t *testing.T) {
	texts := []string{"class Niño { int AÑO_2 = x1 + 1; // 日本語 a² é\n\tvoid\tf() {}\u00a0\u00a0}", "x"}
	paths, _ := filepath.Glob(testenv.Root("testdata", "styles", "*.java"))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")))
	}
	if len(paths) < 4 {
		t.Fatalf("only %d sample files", len(paths))
	}
	training := len(texts) - 1
	var want map[string][]map[string]float64
	modeltest.Python(t, "testdata/vectorizers.py", map[string]any{"Texts": texts, "Training": training}, &want)

	corpus := &Corpus{}
	for _, text := range texts {
		p := model.Program{Text: text}
		for _, span := range regexp.MustCompile(`[^\s\x{a0}]+`).FindAllStringIndex(text, -1) {
			p.Tokens = append(p.Tokens, model.Token{Start: span[0], End: span[1]})
		}
		corpus.Samples = append(corpus.Samples, model.Sample{Programs: []model.Program{p}})
	}
	for _, v := range model.Vectorizers {
		fold, err := corpus.Fold(model.Recipe{Approach: model.CodeBased, Vectorizers: []string{v.Name}}, upTo(training))
		if err != nil {
			t.Fatal(err)
		}
		var got []map[string]float64
		for i, sample := range corpus.Samples {
			row, weights := fold.encoder.Encode(sample, nil, false), map[string]float64{}
			if diff := cmp.Diff(fold.AllCode(i)[0].row, row, cmpopts.EquateEmpty()); diff != "" {
				t.Fatalf("%s: training and prediction encode text %d differently:\n%s", v.Name, i, diff)
			}
			for k, column := range row.Index {
				term, _ := fold.encoder.Name(int(column))
				weights[term] = row.Value[k]
			}
			got = append(got, weights)
		}
		if v.MaxTerms > 0 {
			// Which of the terms that tie for the last places are kept is arbitrary.
			ours, theirs := dropRarest(got, training), dropRarest(want[v.Name], training)
			if len(ours) != v.MaxTerms || !slices.Equal(ours, theirs) {
				t.Errorf("%s keeps %d terms, or less frequent ones than scikit-learn", v.Name, len(ours))
			}
		}
		if diff := cmp.Diff(want[v.Name], got, cmpopts.EquateApprox(0, 1e-12)); diff != "" {
			t.Errorf("%s (-scikit-learn +ours):\n%.2000s", v.Name, diff)
		}
	}
}

// dropRarest gives the terms' totals in the training rows, sorted, and deletes the terms with the least.
func dropRarest(rows []map[string]float64, training int) []float64 {
	totals := map[string]float64{}
	for _, row := range rows[:training] {
		for term, count := range row {
			totals[term] += count
		}
	}
	sorted := slices.Sorted(maps.Values(totals))
	for _, row := range rows {
		maps.DeleteFunc(row, func(term string, _ float64) bool { return totals[term] == sorted[0] })
	}
	return sorted
}

func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
