// These tests hold every medium to the same promises.

package render_test

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/export"
	"github.com/traitlens/traitlens/server/internal/render/markdown"
	"github.com/traitlens/traitlens/server/internal/render/terminal"
)

func sample(t testing.TB, name string) *analysis.Result {
	t.Helper()
	text, err := os.ReadFile(testenv.Root("testdata", "styles", name+".java"))
	if err != nil {
		t.Fatal(err)
	}
	return analysis.File(text, analysis.Options{})
}

func embedded() profile.Profiler { return profile.New(model.Default(), false) }

// surfaces gives every wording of a profile that can hold a score.
func surfaces(t *testing.T, profiler profile.Profiler) map[string]string {
	result := sample(t, "Library")
	p, review := profiler.File(result), profiler.Review([]profile.Measured{{Path: "A.java", Result: result}})
	restyle, _ := analysis.ParseRestyle("comments=none")
	preview, err := profiler.Preview(result, analysis.Options{}, restyle)
	if err != nil {
		t.Fatal(err)
	}
	return map[string]string{
		"lens": fmt.Sprint(render.ProfileLens(p)), "project lens": fmt.Sprint(render.ProjectLens(review.Project)), "message": render.Describe(p),
		"hover": markdown.ProfileHover(p, preview.Comparison, nil), "profile": markdown.Profile(render.Live{Title: "A.java", Profile: p, Moved: preview.Comparison}),
		"preview": markdown.Preview(preview), "analyze": terminal.Formatter{}.Review([]string{"A.java"}, review),
		"diff": terminal.Formatter{}.Preview("A.java", preview), "explain": terminal.Formatter{}.Feature(profiler, style.Catalogue.Feature("brace-use")),
	}
}

func TestEveryScoreComesWithItsRangeAndTheSkill(t *testing.T) {
	for name, text := range surfaces(t, embedded()) {
		if strings.Count(text, "±") < len(model.Traits) {
			t.Errorf("%s lacks ranges:\n%s", name, text)
		}
		if words := strings.Join(strings.Fields(text), " "); !strings.HasSuffix(name, "lens") && !strings.Contains(words, "guessing the average") {
			t.Errorf("%s lacks the skill:\n%s", name, text)
		}
		if strings.Contains(text, "\n|") {
			t.Errorf("%s has a table:\n%s", name, text)
		}
	}
}

func TestWithTraitsOffNoSurfaceNamesOne(t *testing.T) {
	profiler := profile.New(model.Default(), true)
	texts := surfaces(t, profiler)
	if !maps.Equal(texts, surfaces(t, profile.Profiler{Cohort: profiler.Cohort})) {
		t.Error("a cohort without a model is shown otherwise")
	}
	texts["csv"] = string(export.CSVHeader(profiler))
	texts["feature"] = markdown.FeatureHover(profiler.File(sample(t, "Maze")), style.Catalogue.Feature("brace-use"), nil)
	for name, text := range texts {
		if text == "" || regexp.MustCompile(`(?i)openness|±|estimate|trait`).MatchString(strings.ReplaceAll(text, "traitlens", "")) {
			t.Errorf("%s:\n%s", name, text)
		}
	}
}

func TestARangeThatLeavesOutTheAverageIsSaid(t *testing.T) {
	p := embedded().File(sample(t, "Library"))
	if got := render.ProfileLens(p).Tooltip; !strings.HasPrefix(got, "Near average · Openness ") {
		t.Error(got)
	}
	p.Traits[2] = model.Estimate{Target: "extroversion", Score: 75, Low: 65, High: 85, Average: 45}
	if got := render.ProfileLens(p).Tooltip; !strings.HasPrefix(got, "Apart from average in extroversion") || !strings.Contains(got, "+30.0 ±10") {
		t.Error(got)
	}
	if got := markdown.ProfileHover(p, nil, nil); !strings.Contains(got, "leaves out the cohort's average for extroversion") {
		t.Error(got)
	}
}

func TestCodeUnlikeTheCohortIsSaidToBeBesideEachEstimate(t *testing.T) {
	other := sample(t, "Maze")
	profiler := embedded()
	usual := surfaces(t, profiler)
	profiler.Cohort = cohort.New("copies of Maze", slices.Repeat([]cohort.Author{{Files: []cohort.File{{CodeLines: other.CodeLines, Inputs: other.Inputs()}}}}, 50))
	unlike, says := surfaces(t, profiler), regexp.MustCompile(`(?i)unlike\s+the\s+cohort`).MatchString
	for _, name := range []string{"lens", "project lens", "message", "hover", "profile", "analyze"} {
		if says(usual[name]) || !says(unlike[name]) {
			t.Errorf("%s among students is\n%s\nand among copies of another file\n%s", name, usual[name], unlike[name])
		}
	}
}

func TestAnNGramIsShownAsItsText(t *testing.T) {
	const term = "](`"
	m := &model.Model{
		Recipe:  model.Recipe{Approach: model.AuthorBased, Vectorizers: []string{"char-trigrams"}},
		Encoder: model.Encoder{Vocabularies: []*model.Vocabulary{{Vectorizer: "char-trigrams", Terms: []string{term}}}},
		Cohort:  &cohort.Cohort{Who: "[pupils](command:x)"},
	}
	for _, id := range model.Traits {
		m.Targets = append(m.Targets, model.Target{ID: id})
		m.Predictor.Linear = append(m.Predictor.Linear, model.Linear{Weights: []float64{2}})
	}
	profiler := profile.New(m, false)
	result := analysis.Program(append(sample(t, "Maze").Text.Bytes(), "// "+term...))
	for _, p := range []*profile.Profile{profiler.File(result), profiler.Project([]profile.Member{profiler.Keep("A.java", result)})} {
		if hover := markdown.ProfileHover(p, nil, nil); !strings.Contains(hover, "`` \""+term+"\" `` +") || !strings.Contains(hover, `\[pupils\]`) {
			t.Error(hover)
		}
		if message := render.Describe(p); strings.Contains(message, "](") {
			t.Error(message)
		}
	}
}

func BenchmarkLenses(b *testing.B) {
	result, profiler := sample(b, "Library"), embedded()
	b.ReportAllocs()
	for b.Loop() {
		p := profiler.File(result)
		_ = render.ProfileLens(p)
	}
}
