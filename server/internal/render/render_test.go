package render

import (
	"encoding/csv"
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
)

var update = flag.Bool("update", false, "write docs/features.md")

func TestFeaturesPageIsFresh(t *testing.T) {
	path, want := testenv.Root("docs", "features.md"), FeaturesPage(model.Default())
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Error("docs/features.md is stale; run: go generate ./server/internal/render")
	}
}

func sample(t testing.TB, name string) *analysis.Result {
	t.Helper()
	text, err := os.ReadFile(testenv.Root("testdata", "styles", name+".java"))
	if err != nil {
		t.Fatal(err)
	}
	return analysis.File(text, analysis.Options{})
}

func embedded() profile.Profiler { return profile.Profiler{Model: model.Default()} }

func TestFigures(t *testing.T) {
	braces, loops, length := feature.ByID("brace-use"), feature.ByID("loops"), feature.ByID("method-length-mean")
	for _, c := range [][2]string{
		{Points(0.84), "+0.8"}, {Points(-1.06), "−1.1"}, {Points(-0.04), "0.0"}, {FinePoints(-0.04), "−0.04"},
		{Percent(0), "0%"}, {Percent(0.0001), "<0.1%"}, {Percent(0.034), "3.4%"}, {Percent(0.99999), "99.9%"}, {Percent(1), "100%"},
		{Plural(1, "file"), "1 file"}, {Plural(1234567, "file"), "1,234,567 files"},
		{Evidence(braces, feature.Value{Value: 0.8, Count: 4, Total: 5, Known: true}), "80% (4 of 5)"},
		{Evidence(braces, feature.Value{}), "none"},
		{Value(loops, feature.Value{Value: 3, Known: true}), "3"}, {Input(loops, 0.0412), "4.1 per 100 lines"},
		{Input(length, 1), "1 line"}, {Typical(length, model.Quantiles{0, 4, 6, 9.25, 80}), "4 to 9.3 lines"},
		{Difference(model.Estimate{Score: 50.3, Low: 41.5, High: 59.1, Average: 49.5}), "+0.8 ±9"},
		{Range(model.Estimate{Low: 2.41, High: 3.88}), "2.4 to 3.9"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestStandingCountsNoTieAsBeaten(t *testing.T) {
	mostlyZero := model.Quantiles{0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2}
	for input, want := range map[float64]string{0: "the same as 80%", 1: "higher than 90%", 2: "higher than 90%", 3: "higher than all", -1: "lower than all"} {
		got := Standing(profile.Reading{Input: input, Lines: 20, Cohort: mostlyZero, Peers: profile.Files})
		if got != want+" of the cohort's files" {
			t.Errorf("%v: %s", input, got)
		}
	}
}

func TestTheSkillSentenceFollowsTheModelsFigures(t *testing.T) {
	m := *model.Default()
	m.Skill.OneFile = model.Accuracy{Ratio: 0.97, RatioInterval: model.Interval{0.9, 1.04}, Coverage: 0.79}
	m.Skill.AllCode = model.Accuracy{Ratio: 0.6, RatioInterval: model.Interval{0.5, 0.7}, Coverage: 0.81}
	for files, parts := range map[int][]string{
		1: {"one file", "about as accurate as", "0.97", "0.90 to 1.04", "79%"},
		2: {"all their code", "more accurate than", "0.60", "81%"},
	} {
		for _, part := range parts {
			if got := SkillOf(&m, files); !strings.Contains(got, part) {
				t.Errorf("no %q in: %s", part, got)
			}
		}
	}
}

// surfaces gives every wording of a profile that can hold a score.
func surfaces(t *testing.T, profiler profile.Profiler) map[string]string {
	result := sample(t, "Library")
	p, member := profiler.File(result), profiler.Keep("A.java", result)
	project := profiler.Project([]profile.Member{member})
	style, _ := analysis.ParseStyle("comments=none")
	preview, err := profiler.Preview(result, analysis.Options{}, style)
	if err != nil {
		t.Fatal(err)
	}
	review := &profile.Review{Project: project, Files: []profile.ReviewedFile{{Member: member}}}
	return map[string]string{
		"lens": ProfileLens(p), "project lens": ProjectLens(project), "message": Describe(p),
		"hover": ProfileHover(p, preview.Comparison), "profile": ProfileMarkdown("A.java", p, preview.Comparison),
		"preview": PreviewMarkdown(preview), "analyze": Terminal{}.Review([]string{"A.java"}, review),
		"diff": Terminal{}.Preview("A.java", preview), "explain": Terminal{}.Feature(profiler, feature.ByID("brace-use")),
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
	profiler := profile.Profiler{Model: model.Default(), NoTraits: true}
	texts := surfaces(t, profiler)
	texts["csv"] = string(CSVHeader(profiler))
	texts["feature"] = FeatureHover(profiler.File(sample(t, "Maze")), feature.ByID("brace-use"), nil)
	for name, text := range texts {
		if text == "" || regexp.MustCompile(`(?i)openness|±|estimate|trait`).MatchString(strings.ReplaceAll(text, "traitlens", "")) {
			t.Errorf("%s:\n%s", name, text)
		}
	}
}

func TestARangeThatLeavesOutTheAverageIsSaid(t *testing.T) {
	p := embedded().File(sample(t, "Library"))
	if got := ProfileLens(p); !strings.HasPrefix(got, "Near average · Openness ") {
		t.Error(got)
	}
	p.Traits[model.Extroversion] = model.Estimate{Score: 75, Low: 65, High: 85, Average: 45}
	if got := ProfileLens(p); !strings.HasPrefix(got, "Apart from average in extroversion") || !strings.Contains(got, "+30.0 ±10") {
		t.Error(got)
	}
	if got := ProfileHover(p, nil); !strings.Contains(got, "leaves out the cohort's average for extroversion") {
		t.Error(got)
	}
}

func TestBarsShowScoreRangeAndAverage(t *testing.T) {
	axis := traitAxis{cells: 5, reach: 10}
	for want, e := range map[string]model.Estimate{
		"···──┼●───·": {Score: 52, Low: 46, High: 58, Average: 50},
		"─●─··│·····": {Score: 42, Low: 40, High: 44, Average: 50},
	} {
		if got := axis.bar(e); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestHoversSayWhatMoved(t *testing.T) {
	before := sample(t, "Library")
	text := strings.Replace(string(before.Text.Bytes()), "LOANS) return false;", "LOANS) { return false; }", 1)
	after := embedded().File(analysis.Program([]byte(text)))
	moved, f := profile.Compare(embedded().File(before), after), feature.ByID("brace-consistency")
	if got := ProfileHover(after, moved); !strings.Contains(got, f.Title+" 86% → 100%") {
		t.Error(got)
	}
	if got := FeatureHover(after, f, moved); !strings.Contains(got, "86% → 100%") || !strings.Contains(got, "(7 of 7)") {
		t.Error(got)
	}
	if got := ProfileHover(after, profile.Compare(after, after)); strings.Contains(got, "Since") {
		t.Error(got)
	}
}

func TestMethodLens(t *testing.T) {
	for want, method := range map[string]analysis.Declaration{
		"12 lines · nesting 2 · complexity 3 · same shape as passes()":                     {Lines: 12, Nesting: 2, Complexity: 3, CopyOf: "passes"},
		"9,000 lines · nesting 0 · complexity 1 · longer than all of the cohort's methods": {Lines: 9000, Complexity: 1},
	} {
		if got := MethodLens(model.Default(), method); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	for _, c := range [][2]string{
		{Printable("a\x1b[2J\n\u202e\u009bñ"), "a\ufffd[2J\ufffd\ufffd\ufffdñ"},
		{Source("a\r\n\tb\x07\r"), "a\n\tb\ufffd\n"},
		{Code("__init__"), "`__init__`"}, {Code("a``[b](c)`"), "``` a``[b](c)` ```"},
		{codeBlock("java", "```\nx"), "````java\n```\nx\n````"},
		{escape("<b>*[x](y)*"), `\<b\>\*\[x\](y)\*`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	p := embedded().File(sample(t, "Maze"))
	for path, want := range map[string]string{
		"=1+1.java": "'=1+1.java", " @x": "' @x", "-": "'-", "\t=x": "'\ufffd=x", `a,"b";=c`: `a,"b";=c`, "año.java": "año.java",
	} {
		rows, err := csv.NewReader(strings.NewReader(string(CSVHeader(p.Profiler)) + string(CSVRow(path, p)))).ReadAll()
		if err != nil || rows[1][0] != want {
			t.Errorf("%q: %v, %v", path, rows, err)
		}
	}
}

func TestAnNGramIsShownAsItsText(t *testing.T) {
	const term = "](`"
	m := &model.Model{
		Recipe:  model.Recipe{Approach: model.AuthorBased, Vectorizers: []string{"char-trigrams"}},
		Encoder: model.Encoder{Vocabularies: []*model.Vocabulary{{Vectorizer: "char-trigrams", Terms: []string{term}}}},
		Cohort:  model.Cohort{Who: "[pupils](command:x)"},
	}
	for range model.Traits {
		m.Predictor.Linear = append(m.Predictor.Linear, model.Linear{Weights: []float64{2}})
	}
	profiler := profile.Profiler{Model: m}
	result := analysis.Program(append(sample(t, "Maze").Text.Bytes(), "// "+term...))
	for _, p := range []*profile.Profile{profiler.File(result), profiler.Project([]profile.Member{profiler.Keep("A.java", result)})} {
		if hover := ProfileHover(p, nil); !strings.Contains(hover, "`` \""+term+"\" `` +") || !strings.Contains(hover, `\[pupils\]`) {
			t.Error(hover)
		}
		if message := Describe(p); strings.Contains(message, "](") {
			t.Error(message)
		}
	}
}

func BenchmarkLenses(b *testing.B) {
	result, profiler := sample(b, "Library"), embedded()
	b.ReportAllocs()
	for b.Loop() {
		p := profiler.File(result)
		_, _ = ProfileLens(p), MoversLens(p)
	}
}
