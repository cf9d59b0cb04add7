package cli

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/eval"
	"github.com/traitlens/traitlens/model/learn"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/project"
)

// inventedClass is 14 authors, of whom the later ones comment more and score higher in openness.
// With joined, it is in PR-SOCO's form.
func inventedClass(joined bool) map[string]string {
	files := map[string]string{"personality.csv": "Week 9\nID;Openness;Conscientiousness;Extraversion;Agreeableness;Neuroticism\n"}
	for author := range 14 {
		files["personality.csv"] += fmt.Sprintf("%d;%d,5;%d;%d;%d;%d\n", author, 30+3*author, 40+author*5%13, 40+author*7%11, 40+author*3%7, 40+author*4%9)
		for program := range 2 {
			text := fmt.Sprintf("class Task%d {\n", program)
			for method := range 5 {
				text += strings.Repeat("    // Adds up the values.\n", (author+method)/3) + fmt.Sprintf("    int sum%d(int[] values) {\n"+
					"        int sum = %d;\n        for (int value : values) sum += value;\n        return sum;\n    }\n", method, author*program%3)
			}
			if joined {
				files[fmt.Sprint(author, ".txt")] += text + "}\n" + strings.Repeat("<", 20) + strings.Repeat(">", 21) + "\n"
			} else {
				files[fmt.Sprintf("%d/Task%d.java", author, program)] = text + "}\n"
			}
		}
	}
	return files
}

// onCorpus runs a command that must end well. These commands always say what they read.
func onCorpus(t *testing.T, command, dir string, args ...string) string {
	t.Helper()
	got := invoke("", append([]string{command, "--corpus", dir}, args...)...)
	if got.status != 0 {
		t.Fatalf("%s %v: %s", command, args, got.stderr)
	}
	return got.stdout
}

func evaluated(t *testing.T, dir string, args ...string) (e eval.Evaluation) {
	t.Helper()
	if err := json.Unmarshal([]byte(onCorpus(t, "evaluate", dir, append(args, "--format", "json")...)), &e); err != nil {
		t.Fatal(err)
	}
	return e
}

func predicted(t *testing.T, dir string, args ...string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(onCorpus(t, "predict", dir, args...))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestEveryRecipeTrainsPredictsAndIsShownOrRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains every recipe")
	}
	dir, out := folderOf(t, inventedClass(false)), filepath.Join(t.TempDir(), "model.json")
	for _, recipe := range learn.Recipes() {
		onCorpus(t, "train", dir, "--recipe", recipe.Name, "--folds", "2", "--out", out)
		rows := predicted(t, dir, "--model", out)
		openness := func(row int) float64 { score, _ := strconv.ParseFloat(rows[row][3], 64); return score }
		// In prhlt-1 and its kin the comment's words are in over half the programs, and so are dropped.
		blind := recipe.Name == "mean" || recipe.Approach == model.CodeBased
		if len(rows) != 15 || openness(1) < 25 || !blind && openness(14) < openness(1)+10 {
			t.Errorf("%s predicts %v", recipe.Name, rows)
		}
		got := invoke("", "analyze", "--model", out, filepath.Join(dir, "13"))
		if refused := strings.Contains(got.stderr, "as a class"); refused != recipe.Classes || refused != (got.status != 0) {
			t.Errorf("analyze with %s: status %d: %s", recipe.Name, got.status, got.stderr)
		}
	}
}

func TestPredictAgreesWithAnalyzeAmongTheTrainingAuthors(t *testing.T) {
	files := inventedClass(false)
	files["=cmd/Short.java"] = "class Short {}"
	dir := folderOf(t, files)
	rows := predicted(t, dir)
	if header := strings.Join(rows[0][:8], ","); header != "id,neuroticism,extroversion,openness,agreeableness,conscientiousness,neuroticism_low,neuroticism_high" {
		t.Errorf("the header starts %s", header)
	}
	var analyzed struct {
		Project struct {
			Traits map[string]struct{ Score, Low, High float64 }
		}
	}
	if err := json.Unmarshal([]byte(succeeds(t, "analyze", "--against", "pr-soco", "--format", "json", filepath.Join(dir, "0"))), &analyzed); err != nil {
		t.Fatal(err)
	}
	e := analyzed.Project.Traits["neuroticism"]
	if got, want := rows[1][1]+" "+rows[1][6]+" "+rows[1][7], fmt.Sprintf("%.2f %.2f %.2f", e.Score, e.Low, e.High); got != want {
		t.Errorf("predict gives %s and analyze %s", got, want)
	}
	if last := strings.Join(rows[15], ""); last != "'=cmd" {
		t.Errorf("an author with too little code gets %q", last)
	}
}

func TestBothFormsOfACorpusGiveTheSameFigures(t *testing.T) {
	args := []string{"--recipe", "default,prhlt-3,mean", "--permutations", "19", "--importances", "--ablation", "--one-file"}
	dir := folderOf(t, inventedClass(false))
	e := evaluated(t, dir, args...)
	if diff := cmp.Diff(e, evaluated(t, folderOf(t, inventedClass(true)), args...)); diff != "" {
		t.Error(diff)
	}
	if r := e.Results[0]; r.Targets.Of("openness").Ratio > 0.6 || r.Permutation.Targets.Of("openness") != 0.05 || len(r.Ablations) != 3 {
		t.Errorf("the default recipe gives %+v", r)
	}
	text := onCorpus(t, "evaluate", dir, args...)
	for _, want := range []string{"14 authors, 28 programs", "from one file", "19 shuffles", "Openness relies on", "comment-lines", "Ratio without", "Friedman", "Nemenyi"} {
		if !strings.Contains(text, want) || strings.Contains(text, "leaks") || strings.Contains(text, "NaN") {
			t.Fatalf("want %q, no leak and no NaN in\n%s", want, text)
		}
	}
	for _, format := range []string{"text", "json"} {
		if text := onCorpus(t, "evaluate", dir, "--split", "file", "--format", format); !strings.Contains(text, "leaks authors") {
			t.Errorf("no warning in\n%s", text)
		}
	}
}

func TestStarterCodeIsNotTrainedOn(t *testing.T) {
	files := inventedClass(false)
	files[project.ConfigName] = `starter = "handout"`
	files["handout/Given.java"], files["3/Given.java"] = sampleText(t, "Library"), sampleText(t, "Library")
	if got := evaluated(t, folderOf(t, files), "--recipe", "bow").Results[0].Programs; got != 28 {
		t.Errorf("it read %d programs", got)
	}
}

func TestNamedRecipesReadOnlyMeasuredFeatures(t *testing.T) {
	for _, recipe := range learn.Recipes() {
		if inputs := slices.Concat(recipe.Style, recipe.Measures); len(dataset.Catalog().Named(inputs...)) != len(inputs) {
			t.Errorf("%s lists a feature twice, or one that is not measured: %v", recipe.Name, inputs)
		}
	}
}

func TestFlagsComposeRecipes(t *testing.T) {
	c := dataset.Catalog()
	if biel, gimenez := c.Named(learn.BielSet), c.Named(learn.GimenezSet); len(biel) != 35 || len(gimenez) != 11 {
		t.Errorf("the papers have %d and %d features", len(biel), len(gimenez))
	}
	dir, out := folderOf(t, inventedClass(false)), filepath.Join(t.TempDir(), "model.json")
	for flags, want := range map[string]model.Recipe{
		"--learner lasso":                     {Approach: "author", Style: learn.StyleInputs, Learner: "lasso"},
		"--features hf3,naming --learner svr": {Approach: "author", Measures: c.Named("naming", "loops"), Learner: "svr"},
		"--recipe prhlt-3 --vectorizer none": {
			Approach: "author", Measures: c.Named("same-class-files", "foreign-classes", "classes", "distinct-classes", "comment-lines"), Learner: "ridge",
		},
		"--recipe prhlt-4 --learner tree --replace-constructs": {Approach: "code", Vectorizers: []string{"sublinear-1:4"}, Learner: "tree", ReplaceConstructs: true},
		"--approach code --vectorizer word-counts --classes":   {Approach: "code", Vectorizers: []string{"word-counts"}, Learner: "bayesian-ridge", Classes: true},
	} {
		onCorpus(t, "train", dir, append(strings.Fields(flags), "--folds", "2", "--out", out)...)
		m, err := project.LoadModel(out)
		if err != nil {
			t.Fatal(err)
		}
		want.Name = m.Recipe.Name
		if diff := cmp.Diff(want, m.Recipe); diff != "" || slices.Contains(learn.RecipeNames(), want.Name) {
			t.Errorf("%s gives %s:\n%s", flags, want.Name, diff)
		}
	}
}

func TestAFailedTrainNamesTheCauseAndKeepsTheOldModel(t *testing.T) {
	files := inventedClass(false)
	files["old.json"], files["bad/personality.txt"] = "old", files["personality.csv"]+"14;1;2;3;;5\n"
	files["Other.java"] = "class Other {}"
	t.Chdir(folderOf(t, files))
	for flags, want := range map[string]string{
		"--corpus gone":                "gone: ",
		"--corpus bad":                 `line 17: the agreeableness score of "14" is empty`,
		"--recipe prhlt-6":             "prhlt-5",
		"--learner knn":                "bayesian-ridge",
		"--vectorizer bytes":           "tfidf-chars",
		"--features hf12":              `"hf12"`,
		"--approach file":              "author, code",
		"--grid-search":                "for the learner forest",
		"--replace-constructs":         "no vectorizer",
		"--folds 15":                   "from 2 to 14",
		"--repeats 0":                  "--repeats",
		"--out nowhere/model.json":     "no folder nowhere",
		"--out personality.csv":        "a file of the corpus",
		"--out Other.java":             "would replace code",
		"--recipe prhlt-4 --classes=0": "needs scores as classes",
	} {
		got := invoke("", strings.Fields("train --corpus . --out old.json "+flags)...)
		old, _ := os.ReadFile("old.json")
		if got.status == 0 || !strings.Contains(got.stderr, want) || string(old) != "old" {
			t.Errorf("%s: status %d, %q, and the old file holds %.20q", flags, got.status, got.stderr, old)
		}
	}
}

func TestConstructsBecomeOneWordEach(t *testing.T) {
	const text = `class A { void f() { for (int i = 0; i < 9; i++) for (int j : js) /* why */ if(j>1)say("a b", 2); } }`
	var got []string
	program := dataset.AsProgram(&analysis.Summary{Digest: new(measure.Digest)}, []byte(text), model.Needs{Tokens: true})
	model.VectorizerByName("word-counts").EachTerm(program, true, func(term string) { got = append(got, term) })
	if want := "class void for_header for_header why if_header say string number"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}
