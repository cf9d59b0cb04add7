package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
)

func TestTheEmbeddedReadabilityModelIsFresh(t *testing.T) {
	out := filepath.Join(t.TempDir(), "model.json")
	onCorpus(t, "train", testenv.Data(t, "readability"), "--target", "readability", "--out", out)
	file, err := os.ReadFile(out)
	fresh := new(model.Readability)
	if err != nil || json.Unmarshal(file, fresh) != nil {
		t.Fatalf("%v: %s", err, file)
	}
	if diff := cmp.Diff(model.DefaultReadability(), fresh, cmpopts.EquateApprox(1e-4, 1e-6)); diff != "" {
		t.Errorf("the embedded model is stale: run go generate ./model/... ./server/...\n%s", diff)
	}
	if mean := fresh.MeanSkill(); mean.Model <= mean.Volume {
		t.Errorf("the model is no better than volume alone: %+v", mean)
	}
	if got := invoke("", "analyze", "--model", out, testenv.Root("testdata", "styles")); !strings.Contains(got.stderr, "is a readability model") {
		t.Errorf("as --model it gives %q", got.stderr)
	}
}

// ratedSet writes twelve snippets whose rating falls as their calls nest deeper. Each row of ratings has a format.
func ratedSet(t *testing.T, call, header, row string) string {
	dir, ratings := t.TempDir(), header
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for n := 1; n <= 12; n++ {
		write(fmt.Sprint(n, ".java"), "} else {\n\t"+strings.Repeat(call+"(", n)+strings.Repeat(")", n)+";")
		ratings += fmt.Sprintf(row, n, 99-n)
	}
	write("Scores.CSV", ratings)
	return dir
}

func TestEvaluateReadability(t *testing.T) {
	plain := ratedSet(t, "go", "id,mean\n", "%d,3.%d\n")
	spreadsheet := ratedSet(t, "this.go", "\uFEFFRatings\r\n\r\nID;Mean\r\n", "%d;3,%d\r\n")
	for sets, args := range map[int][]string{1: nil, 2: {"--corpus", spreadsheet}} {
		var got struct{ Sets []model.HeldOut }
		err := json.Unmarshal([]byte(onCorpus(t, "evaluate", plain, append(args, "--target", "readability", "--format", "json")...)), &got)
		if err != nil || len(got.Sets) != sets || got.Sets[sets-1].Model != 1 || got.Sets[sets-1].Snippets != 12 {
			t.Errorf("%d sets: %+v, %v", sets, got, err)
		}
	}
	for cause, args := range map[string][]string{
		"no rated snippets":      {"--corpus", t.TempDir()},
		"given twice":            {"--corpus", plain, "--corpus", plain},
		"--folds does not apply": {"--corpus", plain, "--folds", "3"},
		`line 2: the snippet "x1": there is no Java file`: {"--corpus", ratedSet(t, "go", "id,mean\n", "x%d,3.%d\n")},
	} {
		if got := invoke("", append([]string{"evaluate", "--target", "readability"}, args...)...); got.status == 0 || !strings.Contains(got.stderr, cause) {
			t.Errorf("want %q, got %q", cause, got.stderr)
		}
	}
}
