package cli

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/project"
)

func prSoco(t *testing.T, part string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("it reads the whole corpus")
	}
	return testenv.Data(t, "pr-soco", part)
}

func TestTheEmbeddedModelIsFresh(t *testing.T) {
	out := filepath.Join(t.TempDir(), "model.json")
	onCorpus(t, "train", prSoco(t, "training"), "--cohort", model.Default().Cohort.Who, "--credit", model.Default().Cohort.Credits[0], "--out", out)
	fresh, err := project.LoadModel(out)
	if err != nil {
		t.Fatal(err)
	}
	// A feature that is newer than the embedded cohort is left unranked, and does not make the model stale.
	old := model.Default().Cohort
	for _, among := range fresh.Cohort.All() {
		maps.DeleteFunc(among, func(id string, _ cohort.Quantiles) bool { return !old.Has(id) })
	}
	fresh.Cohort.Name = old.Name
	if diff := cmp.Diff(model.Default(), fresh, cmpopts.EquateApprox(1e-4, 1e-6)); diff != "" {
		t.Errorf("the embedded model is stale: run go generate ./model/... ./server/...\n%.1500s", diff)
	}
}

func TestWhatTheEmbeddedModelReads(t *testing.T) {
	reads := model.Default().Recipe.Style
	for _, id := range strings.Fields("brace-use brace-consistency brace-placement duplication aligned-assignments aligned-comments aligned-brackets aligned-punctuation") {
		if !slices.Contains(reads, id) {
			t.Errorf("the embedded model must read %s", id)
		}
	}
	if slices.Contains(reads, "english-names") {
		t.Error("the embedded model must not read a mother tongue")
	}
	if slices.Contains(reads, "prints") {
		t.Error("the embedded model must not read whether the task was to print")
	}
}

// The figures are scikit-learn's, from TfidfVectorizer and Ridge on the same folds.
func TestPRHLT1AgreesWithScikitLearnOnTheCorpus(t *testing.T) {
	dir := prSoco(t, "training")
	byAuthor := evaluated(t, dir, "--recipe", "prhlt-1", "--folds", "5").Results[0]
	byFile := evaluated(t, dir, "--recipe", "prhlt-1", "--folds", "5", "--split", "file").Results[0]
	var got [3][5]float64
	for i, trait := range dataset.InColumnOrder(model.Traits) {
		got[0][i], got[1][i], got[2][i] = byFile.Targets.Of(trait).RMSE, byAuthor.Targets.Of(trait).RMSE, byAuthor.Targets.Of(trait).BaselineRMSE
	}
	want := [3][5]float64{{4.55, 3.23, 2.45, 3.65, 2.63}, {12.43, 8.84, 7.09, 9.62, 6.69}, {11.31, 8.57, 6.94, 9.45, 6.66}}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 0.01)); diff != "" {
		t.Error(diff)
	}
}

func TestEveryTestAuthorGetsAnEstimate(t *testing.T) {
	rows := predicted(t, prSoco(t, "test"))
	if len(rows) != 22 || slices.ContainsFunc(rows, func(row []string) bool { return slices.Contains(row, "") }) {
		t.Errorf("got %v", rows)
	}
}
