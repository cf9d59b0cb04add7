package render

import (
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/style/readability"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile"
)

func TestFiguresAndUsersText(t *testing.T) {
	braces, loops, length := style.Catalogue.Feature("brace-use"), style.Catalogue.Feature("loops"), style.Catalogue.Feature("method-length-mean")
	for _, c := range [][2]string{
		{Points(0.84), "+0.8"}, {Points(-1.06), "−1.1"}, {Points(-0.04), "0.0"}, {FinePoints(-0.04), "−0.04"},
		{Percent(0), "0%"}, {Percent(0.0001), "<0.1%"}, {Percent(0.034), "3.4%"}, {Percent(0.99999), "99.9%"}, {Percent(1), "100%"},
		{Plural(1, "file"), "1 file"}, {Plural(1234567, "file"), "1,234,567 files"},
		{Evidence(braces, measure.Value{Value: 0.8, Count: 4, Total: 5, Known: true}), "80% (4 of 5)"},
		{Evidence(braces, measure.Value{}), "none"},
		{Value(loops, measure.Value{Value: 3, Known: true}), "3"}, {Input(loops, 0.0412), "4.1 per 100 lines"},
		{Input(&measure.Feature{Unit: measure.Links}, 1), "1 call or field"},
		{Input(length, 1), "1 line"}, {Typical(length, cohort.Quantiles{0, 4, 6, 9.25, 80}), "4 to 9.3 lines"},
		{Difference(model.Estimate{Score: 50.3, Low: 41.5, High: 59.1, Average: 49.5}), "+0.8 ±9"},
		{Range(model.Estimate{Low: 2.41, High: 3.88}), "2.4 to 3.9"},
		{Printable("a\x1b[2J\n\u202e\u009bñ"), "a\ufffd[2J\ufffd\ufffd\ufffdñ"}, {Source("a\r\n\tb\x07\r"), "a\n\tb\ufffd\n"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestStandingCountsNoTieAsBeaten(t *testing.T) {
	mostlyZero := cohort.Quantiles{0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2}
	for input, want := range map[float64]string{0: "typical, like 80%", 1: "higher than 90%", 2: "higher than 90%", 3: "higher than all", -1: "lower than all"} {
		got := Standing(profile.Reading{Feature: &measure.Feature{}, Input: input, Lines: 20, Cohort: mostlyZero, Peers: profile.Files})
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

func TestMethodLens(t *testing.T) {
	for want, method := range map[string]analysis.Declaration{
		"12 lines · nesting 2 · complexity 3 · same shape as passes()":                     {Lines: 12, Nesting: 2, Complexity: 3, CopyOf: "passes"},
		"9,000 lines · nesting 0 · complexity 1 · longer than all of the cohort's methods": {Lines: 9000, Complexity: 1},
	} {
		method.Readability = make([]measure.Input, len(readability.Inputs))
		if got := MethodLens(profile.Profiler{Cohort: model.Default().Cohort}, method); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
