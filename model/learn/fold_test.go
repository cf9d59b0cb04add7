package learn

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/internal/modeltest"
)

// everyKind has each learner with each approach, and the variants in turn.
func everyKind() (recipes []model.Recipe) {
	for i, l := range Learners {
		for _, approach := range []model.Approach{model.AuthorBased, model.CodeBased} {
			r := model.Recipe{Name: l.Name + "/" + string(approach), Approach: approach, Learner: l.Name, Classes: l.OnlyClasses}
			r.Style, r.Measures = modeltest.Features[3:], modeltest.Features[:3]
			if approach == model.AuthorBased {
				r.Style, r.Measures = r.Measures, r.Style
				r.Vectorizers = []string{"word-counts", "token-trigrams"}
				r.GridSearch, r.ReplaceConstructs = l.Name == forest, i%2 == 0
			}
			recipes = append(recipes, r)
		}
	}
	return append(recipes,
		model.Recipe{Name: "classes", Approach: model.CodeBased, Vectorizers: []string{"sublinear-1:4"}, Learner: "ridge", Classes: true},
		model.Recipe{Name: "n-grams", Approach: model.CodeBased, Vectorizers: []string{"tfidf-chars"}, Learner: "ridge"})
}

func invented(authors int, seed uint64) ([]model.Sample, Labels) {
	samples, scores := modeltest.Authors(authors, seed)
	return samples, Labels{model.Traits, scores}
}

func mustFold(t *testing.T, samples []model.Sample, recipe model.Recipe, train int) *Fold {
	t.Helper()
	if err := Check(recipe); err != nil {
		t.Fatal(err)
	}
	fold, err := (&Corpus{Samples: samples}).Fold(recipe, upTo(train))
	if err != nil {
		t.Fatal(err)
	}
	return fold
}

func TestSavedModelsPredictAndExplainWhatWasEvaluated(t *testing.T) {
	samples, labels := invented(16, 1)
	for _, recipe := range everyKind() {
		t.Run(recipe.Name, func(t *testing.T) {
			fold := mustFold(t, samples, recipe, 12)
			fitted := fold.Fit(labels, seeded(1))
			m := fitted.Model()
			for t := range m.Targets {
				m.Targets[t].Margin = model.ByAmount[float64]{AllCode: 2, OneFile: 3}
			}
			m.Scale, m.Cohort = [2]float64{20, 80}, fold.corpus.cohortOf(upTo(12))
			m.Skill.AllCode.Ratio, m.Skill.OneFile.Ratio = 1, 1
			file, err := m.Marshal()
			if err != nil {
				t.Fatal(err)
			}
			if m, err = model.Load(file, func(string) bool { return true }); err != nil {
				t.Fatal(err)
			}
			opaque := recipe.Classes || recipe.Learner == "svr" || recipe.Learner == "mlp"
			if (m.Explainable() != nil) != opaque {
				t.Errorf("Explainable gives %v", m.Explainable())
			}
			for author := 12; author < len(samples); author++ {
				checkEstimates(t, m, samples[author], fitted.Predict(fold.AllCode(author)))
				checkEstimates(t, m, samples[author].Program(1), fitted.Predict(fold.Files(author)[1]))
			}
		})
	}
}

func checkEstimates(t *testing.T, m *model.Model, s model.Sample, want []float64) {
	t.Helper()
	predicted := m.Predict(s)
	for trait, e := range m.Explain(s) {
		sum := e.Baseline
		for _, c := range e.Contributions {
			sum += c.Points
			if _, known := s.Input(c.Feature); !c.NGram && !known {
				t.Errorf("the missing %s contributes %g", c.Feature, c.Points)
			}
		}
		got := []float64{predicted[trait].Score, e.Score, sum, (e.Low + e.High) / 2}
		modeltest.Near(t, "the score, predicted, explained, summed and mid-range", 1e-8, got, slices.Repeat(want[trait:trait+1], 4))
	}
}

func TestNothingIsFittedOnHeldOutAuthors(t *testing.T) {
	samples, labels := invented(16, 1)
	others, otherLabels := invented(16, 2)
	copy(others, samples[:13])
	copy(otherLabels.Scores, labels.Scores[:12])
	for _, recipe := range everyKind() {
		run := func(samples []model.Sample, labels Labels) [][]float64 {
			fold := mustFold(t, samples, recipe, 12)
			margins := fold.Margins(labels, true, seeded(1))
			return [][]float64{fold.Fit(labels, seeded(1)).Predict(fold.AllCode(12)), margins.AllCode, margins.OneFile}
		}
		if diff := cmp.Diff(run(samples, labels), run(others, otherLabels)); diff != "" {
			t.Errorf("%s depends on authors outside the fold:\n%s", recipe.Name, diff)
		}
	}
}

func TestRanksAreTakenAmongTheFoldsAuthorsAlone(t *testing.T) {
	var samples []model.Sample
	for _, input := range []float64{0, 0, 0, 2, 8, 1, -5} {
		inputs := map[string]float64{"f": input}
		samples = append(samples, model.Sample{Inputs: inputs, Programs: slices.Repeat([]model.Program{{CodeLines: 100, Inputs: inputs}}, 3)})
	}
	fold := mustFold(t, samples, model.Recipe{Approach: model.AuthorBased, Style: []string{"f"}, Learner: "ridge"}, 5)
	var got []float64
	for author := range samples {
		// Three files of the median length weigh 3 in 4.
		got = append(got, fold.AllCode(author)[0].row.At(0)/(math.Sqrt(3)*3/4))
	}
	modeltest.Near(t, "the share below less the share above", 1e-9, got, []float64{-0.5, -0.5, -0.5, 0.5, 1, 0.25, -1})
}

func TestMarginCountsEachAuthorOnce(t *testing.T) {
	var residuals []residual
	for size := 1.0; size <= 8; size++ {
		residuals = append(residuals, residual{[]float64{size, 0}, 1})
	}
	residuals = append(residuals, slices.Repeat([]residual{{[]float64{100, 0}, 1.0 / 50}}, 50)...)
	if got := marginOf(residuals); got[0] != 8 || got[1] <= 0 {
		t.Errorf("the margins are %v, want 8 and then above 0", got)
	}
}

func TestTooManyRowsAreRefused(t *testing.T) {
	corpus := &Corpus{Samples: []model.Sample{{Programs: make([]model.Program, MaxRows+1)}}}
	if _, err := corpus.Fold(model.Recipe{Approach: model.CodeBased}, []int{0}); err == nil || !strings.Contains(err.Error(), "the limit is 8000") {
		t.Errorf("got %v", err)
	}
}

func TestImportancesSumToOne(t *testing.T) {
	samples, labels := invented(30, 1)
	for _, learner := range []string{"ridge", forest} {
		recipe := model.Recipe{Approach: model.AuthorBased, Measures: modeltest.Features, Learner: learner}
		shares := mustFold(t, samples, recipe, 30).Fit(labels, seeded(1)).Importances(99)
		sum := 0.0
		for _, share := range shares[0] {
			sum += share
		}
		if planted := shares[0][Column{Feature: modeltest.Features[0]}]; planted < 0.7 || math.Abs(sum-1) > 1e-9 {
			t.Errorf("%s gives the planted feature %.2f of %.2f", learner, planted, sum)
		}
	}
}
