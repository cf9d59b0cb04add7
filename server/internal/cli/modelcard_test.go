package cli

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis/style/readability"
	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/eval"
	"github.com/traitlens/traitlens/server/internal/render"
)

var updateCard = flag.Bool("update-card", false, "rewrite the figures in docs/model.md and docs/papers.md")

// publishedRMSE is on the 21 test authors, from Table 3 of Giménez and Paredes and from the text of Biel et al.,
// in the order of model.Traits.
var publishedRMSE = map[string][]float64{
	"mean":             {7.57, 8.54, 9.06, 9.04, 10.26},
	"bow":              {7.74, 8.47, 9.06, 9.00, 10.29},
	"biel-handcrafted": {1: 8.17},
	"prhlt-1":          {7.85, 9.02, 8.75, 9.29, 10.67},
	"prhlt-2":          {7.67, 8.99, 8.79, 9.36, 10.46},
	"prhlt-3":          {7.57, 8.69, 9.00, 8.79, 10.22},
	"prhlt-4":          {7.81, 8.86, 8.69, 9.62, 10.73},
	"prhlt-5":          {7.79, 8.89, 8.65, 9.71, 10.65},
}

// The figures that need the corpus take minutes, so they are only rewritten along with the embedded model's.
func TestModelCardIsFresh(t *testing.T) {
	checkSection(t, "model.md", "skill", skillSection(model.Default()))
	checkSection(t, "model.md", "readability", readabilitySection(model.DefaultReadability()))
	if *updateCard {
		dir := prSoco(t, "training")
		checkSection(t, "model.md", "chance", chanceSection(evaluated(t, dir, "--repeats", "20", "--permutations", "199").Results[0]))
		checkSection(t, "papers.md", "recipes", recipesSection(evaluated(t, dir, "--recipe", "all")))
	}
}

// checkSection holds a generated section of a page of the manual to text, or with -update-card rewrites it.
func checkSection(t *testing.T, page, name, text string) {
	t.Helper()
	path := testenv.Root("docs", page)
	saved, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	at := regexp.MustCompile(`(?s)<!-- generated: ` + name + ` -->\n(.*?)<!-- end -->`).FindSubmatchIndex(saved)
	switch {
	case at == nil:
		t.Fatalf("docs/%s has no section %s", page, name)
	case *updateCard:
		if err := os.WriteFile(path, slices.Concat(saved[:at[2]], []byte(text), saved[at[3]:]), 0o644); err != nil {
			t.Fatal(err)
		}
	case string(saved[at[2]:at[3]]) != text:
		t.Errorf("the section %s of docs/%s is stale: run go generate ./model/... ./server/...", name, page)
	}
}

func tableRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func tableHeader(cells ...string) string {
	return tableRow(cells...) + tableRow(slices.Repeat([]string{"---"}, len(cells))...)
}

func readabilitySection(m *model.Readability) string {
	text := tableHeader("held out", "snippets", "this model", "Posnett's formula", "Halstead's volume alone")
	for _, s := range append(slices.Clone(m.Skill), m.MeanSkill()) {
		text += tableRow(render.Capital(s.Set), render.Number(s.Snippets), render.Fixed(s.Model, 3), render.Fixed(s.Posnett, 3), render.Fixed(s.Volume, 3))
	}
	text += "\n" + tableHeader("input", "what is counted", "weight", "as a reason")
	for i, input := range readability.Inputs {
		text += tableRow("`"+input.ID+"`", input.About, render.FinePoints(m.Terms[i].Weight), input.Reason)
	}
	return text
}

func skillSection(m *model.Model) string {
	all, one := &m.Skill.AllCode, &m.Skill.OneFile
	text := fmt.Sprintf("It reads %d features. From all of an author's code it is **%s guessing the average**, and from one file it is %s that guess.\n\n",
		len(m.Recipe.Style), all.Verdict(), one.Verdict())
	text += tableHeader("trait", "average", "range", "RMSE", "ratio", "Pearson's r", "in range", "one file: ratio", "one file: in range")
	for _, t := range m.Targets {
		f := all.Targets.Of(t.ID)
		text += tableRow(render.TraitTitle(t.ID), fmt.Sprintf("%.1f", t.Average), fmt.Sprintf("±%.1f", t.Margin.AllCode),
			render.WithInterval("%.2f", f.RMSE, f.RMSEInterval), render.WithInterval("%.2f", f.Ratio, f.RatioInterval), render.WithInterval("%+.2f", f.PCC, f.PCCInterval),
			render.Percent(f.Coverage), fmt.Sprintf("%.2f", one.Targets.Of(t.ID).Ratio), render.Percent(one.Targets.Of(t.ID).Coverage))
	}
	return text + tableRow("All traits", "", "", "", render.WithInterval("%.3f", all.Ratio, all.RatioInterval), "", render.Percent(all.Coverage),
		render.WithInterval("%.3f", one.Ratio, one.RatioInterval), render.Percent(one.Coverage))
}

func chanceSection(r eval.Result) string {
	var traits []string
	for _, p := range r.Permutation.Targets {
		traits = append(traits, fmt.Sprintf("%s %.2f", strings.ToLower(render.TraitName(p.Target)), p.Value))
	}
	return fmt.Sprintf("Against %d shuffles of the labels, p is %.2f for all traits together (%s).\n", r.Permutation.Shuffles, r.Permutation.P, strings.Join(traits, ", "))
}

func recipesSection(e eval.Evaluation) string {
	headings, _ := render.Ratios(&e.Results[0].Accuracy)
	text := tableHeader(slices.Concat([]string{"recipe"}, headings, []string{"in range"})...)
	for _, r := range e.Results {
		_, cells := render.Ratios(&r.Accuracy)
		for t, rmse := range publishedRMSE[r.Recipe] {
			if rmse > 0 {
				cells[t] += fmt.Sprintf(" (%.2f)", rmse/publishedRMSE["mean"][t])
			}
		}
		cells[len(cells)-1] = render.WithInterval("%.2f", r.Ratio, r.RatioInterval)
		text += tableRow(slices.Concat([]string{"`" + r.Recipe + "`"}, cells, []string{render.Percent(r.Coverage)})...)
	}
	var differing []string
	for _, pair := range e.Comparison.Pairs {
		if pair.P < eval.Significance {
			differing = append(differing, fmt.Sprintf("`%s` from `%s`", pair.Recipes[0], pair.Recipes[1]))
		}
	}
	if differing == nil {
		differing = []string{"no recipe from another"}
	}
	return text + fmt.Sprintf("\nFriedman's test gives p %s. Nemenyi's test at %g tells %s.\n", render.PValue(e.Comparison.P), eval.Significance, strings.Join(differing, ", "))
}
