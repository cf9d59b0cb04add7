package profile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile"
)

func headlineIDs(p *profile.Profile) (ids []string) {
	for _, r := range p.Headlines() {
		ids = append(ids, r.Feature.ID)
	}
	return ids
}

func TestATerseFileStandsOutAsItWasWrittenTo(t *testing.T) {
	if got := headlineIDs(embedded().File(sample(t, "Maze"))); !slices.Contains(got, "brace-use") {
		t.Errorf("got %v", got)
	}
}

func TestOnlySteadyHabitsCanBeHeadlines(t *testing.T) {
	for id, want := range map[string]profile.Bar{
		"operator-spacing": "", "line-length-mean": "", "english-names": profile.MotherTongue,
		"minus-one": profile.Unsteady, "aligned-punctuation": profile.Unmeasured, "comment-lines": profile.FollowsTask,
		"line-length-p80": profile.Extreme, "comment-length-max": profile.Extreme,
	} {
		if got := profile.HeadlineBar(style.Catalogue.Feature(id)); got != want {
			t.Errorf("%s: got %q, want %q", id, got, want)
		}
	}
	for _, id := range []string{"classes", "distinct-classes", "chain-depth-p80", "chain-depth-max", "aligned-brackets"} {
		if profile.HeadlineBar(style.Catalogue.Feature(id)) == "" {
			t.Errorf("%s can be a headline", id)
		}
	}
}

func TestAHeadlineRestsOnEnoughPlacesAndAVisibleDifference(t *testing.T) {
	method := func(statements string) string { return "void f() {\nint a;\n" + statements + "}\n" }
	operators := func(spaced, tight int) string {
		return method(strings.Repeat("a = 1;\n", spaced) + strings.Repeat("a=1;\n", tight) + strings.Repeat("f();\n", 20))
	}
	long := method(strings.Repeat("f();\n", 40))
	peers := map[string]cohort.Quantiles{"operator-spacing": {0.99, 1, 1, 1, 1}, "method-length-mean": {3, 4, 5, 6, 7}}
	for name, c := range map[string]struct {
		id, body string
		want     bool
	}{
		"many strays":         {"operator-spacing", operators(14, 6), true},
		"two strays":          {"operator-spacing", operators(8, 2), false},
		"few places":          {"operator-spacing", operators(4, 3), false},
		"rare but very close": {"operator-spacing", operators(196, 4), false},
		"four long methods":   {"method-length-mean", strings.Repeat(long, 4), true},
		"one long method":     {"method-length-mean", long, false},
	} {
		profiler := profile.Profiler{Cohort: &cohort.Cohort{Authors: 50, AmongFiles: map[string]cohort.Quantiles{c.id: peers[c.id]}}}
		p := profiler.File(analysis.Program(fmt.Appendf(nil, "class A {\n%s}\n", c.body)))
		if share, _ := p.Reading(style.Catalogue.Feature(c.id)).Lean(); share != 1 {
			t.Fatalf("%s: the case is not beyond the cohort", name)
		}
		if got := headlineIDs(p); (got != nil) != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
