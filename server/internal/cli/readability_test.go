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
	if got := invoke("", "analyze", "--model", out, testenv.Root("testdata", "styles")); !strings.Contains(got.stderr, "is a readability model") ||
		!strings.Contains(got.stderr, "name its corpus in model/file.go") {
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

func TestAnalyzeNamesAHardMethodWithoutTraits(t *testing.T) {
	dir := t.TempDir()
	tangle := strings.Repeat("\t\tif (a[b[c]] > 0) { for (int x : d) { if (f(g(h(x, a[x]), b[x] * c + 1), x) > c && x != c) c += f(g(x, c), a[b[x]]); } }\n", 12)
	for name, text := range map[string]string{
		".traitlens.toml": "traits = false\n",
		"A.java":          "class A {\n\tvoid rest() {\n\t\tstop();\n\t}\n\tvoid tangle() {\n" + tangle + "\t\tgo(go(go(go(go(go(go()))))));\n\t}\n}\n",
		"B.java":          "interface B { void none(); }\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	text := invoke("", "analyze", dir).stdout
	for _, want := range []string{"1 method is harder", "tangle() at A.java:5 is harder to read than", "nested parentheses (line 18)"} {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	type rated struct {
		Score, Percentile, Baseline float64
		Contributions               []struct{ Points float64 }
	}
	var got struct {
		Files []struct {
			Readability *rated
			Methods     []struct{ Readability rated }
		}
	}
	if err := json.Unmarshal([]byte(invoke("", "analyze", "--format", "json", dir).stdout), &got); err != nil {
		t.Fatal(err)
	}
	rest, tangled := got.Files[0].Methods[0].Readability, got.Files[0].Methods[1].Readability
	sum := tangled.Baseline
	for _, c := range tangled.Contributions {
		sum += c.Points
	}
	if sum != tangled.Score || tangled.Percentile > 10 || rest.Percentile < 50 || got.Files[1].Readability != nil {
		t.Errorf("the contributions add up to %v in %+v", sum, got)
	}
}
