package profile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/dataset/courses"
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
		if share, _ := p.Reading(style.Catalogue.Feature(c.id)).Beyond(); share != 1 {
			t.Fatalf("%s: the case is not beyond the cohort", name)
		}
		if got := headlineIDs(p); (got != nil) != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestAgainstTheirOwnClassNoHeadlineGoesToMoreThanAThird(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads three courses")
	}
	all, err := courses.Read(t.Context(), testenv.Data(t))
	if err != nil {
		t.Fatal(err)
	}
	for _, course := range all {
		for _, size := range []int{cohort.FewestSubmissions, 13, 30, len(course.Works)} {
			for class := range slices.Chunk(course.Works, size) {
				given, students := headlinesInOwnClass(class)
				if students < cohort.FewestSubmissions {
					continue
				}
				if len(given) == 0 {
					t.Errorf("%s: none of %d students has a headline", course.Name, students)
				}
				for id, n := range given {
					if 3*n > students {
						t.Errorf("%s: %d of %d students get %s", course.Name, n, students, id)
					}
				}
			}
		}
	}
}

func headlinesInOwnClass(class []courses.Work) (given map[string]int, students int) {
	var authors []cohort.Author
	for _, work := range class {
		if author := dataset.AsAuthor(work.Files); author.Files != nil {
			authors = append(authors, author)
		}
	}
	profiler, given := profile.Profiler{Cohort: cohort.New("", authors)}, map[string]int{}
	for _, work := range class {
		var members []profile.Member
		for i, result := range work.Files {
			members = append(members, profiler.Keep(fmt.Sprintf("%06d", i), result))
		}
		for _, id := range headlineIDs(profiler.Project(members)) {
			given[id]++
		}
	}
	return given, len(authors)
}
