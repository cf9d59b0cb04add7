package eval

import (
	"context"
	"errors"
	"math"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/internal/modeltest"
)

var (
	style    = model.Recipe{Name: "style", Approach: model.AuthorBased, Style: modeltest.Features, Learner: "bayesian-ridge"}
	mean     = model.Recipe{Name: "mean", Approach: model.AuthorBased, Learner: "ridge"}
	nGrams   = model.Recipe{Name: "n-grams", Approach: model.CodeBased, Vectorizers: []string{"tfidf-words"}, Learner: "ridge"}
	forest   = model.Recipe{Name: "forest", Approach: model.AuthorBased, Measures: modeltest.Features, Learner: "forest", GridSearch: true}
	logistic = model.Recipe{Name: "logistic", Approach: model.CodeBased, Style: modeltest.Features[:1], Learner: "logistic", Classes: true}
	plain    = Options{Folds: 5, Repeats: 1, Split: ByAuthor, Seed: 1}
)

func invented(authors int) (data Data) {
	data.Samples, data.Labels.Scores = modeltest.Authors(authors, 7)
	data.Labels.Targets = model.Traits
	return data
}

func run(t *testing.T, data Data, recipe model.Recipe, options Options, ablations ...model.Recipe) Result {
	t.Helper()
	result, err := CrossValidate(t.Context(), data, recipe, options, ablations...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAPlantedSignalIsFoundAndShuffledLabelsHaveNone(t *testing.T) {
	data := invented(60)
	for _, recipe := range []model.Recipe{style, nGrams, forest, logistic} {
		result := run(t, data, recipe, plain)
		if f := result.Targets.Of("openness"); f.RatioInterval[1] > 0.9 || f.PCC < 0.6 {
			t.Errorf("%s misses the planted signal: %+v", recipe.Name, f)
		}
		if result.Coverage < 0.72 || result.Coverage > 0.9 {
			t.Errorf("%s has %.2f of scores in its 80%% ranges", recipe.Name, result.Coverage)
		}
		shuffle := plain
		shuffle.ShuffleLabels = true
		if shuffled := run(t, data, recipe, shuffle); shuffled.Ratio < 0.98 || shuffled.Verdict() == model.Better {
			t.Errorf("%s has a ratio of %.2f on shuffled labels", recipe.Name, shuffled.Ratio)
		}
	}
}

func TestPermutationsImportancesAndAblationsPointAtTheSignal(t *testing.T) {
	var steps atomic.Int64
	options, blind := plain, style
	options.Permutations, options.Importances, options.OneFile, options.Progress = 99, 2, true, func() { steps.Add(1) }
	blind.Style = blind.Style[1:]
	result := run(t, invented(40), style, options, blind)
	if p := result.Permutation.Targets; p[0].Value != 0.01 || max(p[1].Value, p[2].Value, p[3].Value, p[4].Value) < 0.3 {
		t.Errorf("the p-values are %v", p)
	}
	if top := result.Importances.Of("openness"); len(top) != 2 || top[0].Feature != modeltest.Features[0] || top[0].Share < 0.5 {
		t.Errorf("the importances are %v", top)
	}
	if without := result.Ablations[0].Targets.Of("openness").Ratio; without < 0.95 {
		t.Errorf("the ratio without the signal is %.2f", without)
	}
	if one, all := result.OneFile.Targets.Of("openness").Ratio, result.Targets.Of("openness").Ratio; one <= all || one > 0.9 {
		t.Errorf("the ratio is %.2f from one file and %.2f from all", one, all)
	}
	if int(steps.Load()) != options.Steps(1) {
		t.Errorf("%d steps of %d", steps.Load(), options.Steps(1))
	}
	if diff := cmp.Diff(run(t, invented(40), style, plain).Accuracy, result.Accuracy); diff != "" {
		t.Errorf("the extras change the figures:\n%s", diff)
	}
}

func TestASplitByFileLeaksEvenShuffledLabels(t *testing.T) {
	options := plain
	options.Split, options.ShuffleLabels = ByFile, true
	if result := run(t, invented(30), nGrams, options); result.Ratio > 0.9 || result.Authors != 30 || result.Programs != 120 {
		t.Errorf("the ratio is %.2f, on %d authors and %d programs", result.Ratio, result.Authors, result.Programs)
	}
}

func TestTheMeanIsItsOwnBaseline(t *testing.T) {
	data := invented(10)
	for i := range data.Labels.Scores {
		data.Labels.Scores[i][0] = float64(i)
	}
	options := plain
	options.Folds = 2
	// Dealt in turn, the even authors are guessed to be 5 and the odd ones 4.
	result := run(t, data, mean, options)
	if f := result.Targets[0].Value; math.Abs(f.RMSE-3) > 1e-9 || f.BaselineRMSE != f.RMSE || result.RatioInterval != (model.Interval{1, 1}) {
		t.Errorf("got %+v", f)
	}
}

func TestTheSeedDecidesAllThatIsRandom(t *testing.T) {
	options := Options{Folds: 3, Repeats: 2, Split: ByAuthor, Seed: 1, Permutations: 1, Importances: 3}
	first := run(t, invented(12), forest, options)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	if diff := cmp.Diff(first, run(t, invented(12), forest, options)); diff != "" {
		t.Errorf("the same seed on more cores:\n%s", diff)
	}
	options.Seed++
	if run(t, invented(12), forest, options).Ratio == first.Ratio {
		t.Error("another seed gives the same figures")
	}
}

func TestTheSmallestCorpusTrains(t *testing.T) {
	for _, recipe := range []model.Recipe{style, mean, nGrams, forest, logistic} {
		m, err := Train(t.Context(), invented(MinAuthors), recipe, "people", Options{Folds: 2, Repeats: 1})
		if err == nil {
			_, err = m.Marshal()
		}
		if err != nil {
			t.Errorf("%s: %v", recipe.Name, err)
		}
	}
}

func TestTargetsAreData(t *testing.T) {
	data := invented(20)
	five := run(t, data, style, plain)
	data.Labels.Targets = []string{"clarity"}
	for i, scores := range data.Labels.Scores {
		data.Labels.Scores[i] = []float64{scores[0] / 10}
	}
	m, err := Train(t.Context(), data, style, "people", plain)
	if err != nil {
		t.Fatal(err)
	}
	file, _ := m.Marshal()
	if m, err = model.Load(file, func(string) bool { return true }); err != nil {
		t.Fatal(err)
	}
	if e := m.Explain(data.Samples[0]); len(e) != 1 || e[0].Target != "clarity" || m.PredictsTraits() || m.Scale[1] > 8 {
		t.Errorf("got %+v on the scale %v", e, m.Scale)
	}
	modeltest.Near(t, "the ratio alone and among five", 1e-8, []float64{m.Skill.AllCode.Ratio}, []float64{five.Targets[0].Value.Ratio})

	data.Labels.Targets = append(data.Labels.Targets, "candour")
	if _, err := Train(t.Context(), data, style, "people", plain); err == nil || !strings.Contains(err.Error(), "candour lacks labels") {
		t.Errorf("a target without labels gives %v", err)
	}
}

func TestWhatCannotBeRunIsRefused(t *testing.T) {
	for want, folds := range map[string][2]int{"too few authors": {9, 3}, "13 folds cannot be made of 12 authors": {12, 13}, "from 2 to 12": {12, 1}} {
		_, err := CrossValidate(t.Context(), invented(folds[0]), mean, Options{Folds: folds[1], Repeats: 1, Split: ByAuthor})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, invented(12), mean, "", plain); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gives %v", err)
	}
}
