package main

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/dataset/courses"
	"github.com/traitlens/traitlens/server/internal/profile"
)

var read struct {
	once sync.Once
	all  []courses.Course
	err  error
}

func allCourses(t *testing.T) []courses.Course {
	t.Helper()
	if testing.Short() {
		t.Skip("it reads three courses")
	}
	data := testenv.Data(t)
	read.once.Do(func() { read.all, read.err = courses.Read(context.Background(), data) })
	if read.err != nil {
		t.Fatal(read.err)
	}
	return read.all
}

// profiles gives the profile of each work of a course, and of each file with enough code.
func profilesOf(c courses.Course, against *cohort.Cohort) (projects, files []*profile.Profile) {
	profiler := profile.New(model.Default(), false)
	profiler.Cohort = against
	for _, work := range c.Works {
		var members []profile.Member
		for i, result := range work.Files {
			members = append(members, profiler.Keep(fmt.Sprintf("%09d", i), result))
			if file := profiler.Member(members[i]); file.EnoughCode() {
				files = append(files, file)
			}
		}
		projects = append(projects, profiler.Project(members))
	}
	return projects, files
}

func extremeShare(profiles []*profile.Profile) float64 {
	extreme, ranked := 0, 0
	for _, p := range profiles {
		e, r := p.Extremes()
		extreme, ranked = extreme+e, ranked+r
	}
	return float64(extreme) / float64(ranked)
}

func unlikeShare(profiles []*profile.Profile) float64 {
	return float64(len(slices.DeleteFunc(slices.Clone(profiles), func(p *profile.Profile) bool { return !p.UnlikeCohort }))) / float64(len(profiles))
}

// furthestMean is how far the profiles' mean estimate lies from the average, for the trait where that is furthest.
func furthestMean(profiles []*profile.Profile) (furthest float64) {
	profiles = slices.DeleteFunc(slices.Clone(profiles), func(p *profile.Profile) bool { return p.Traits == nil })
	for t := range model.Traits {
		mean := 0.0
		for _, p := range profiles {
			mean += (p.Traits[t].Score - p.Traits[t].Average) / float64(len(profiles))
		}
		furthest = max(furthest, math.Abs(mean))
	}
	return furthest
}

func TestTheEmbeddedCohortIsFresh(t *testing.T) {
	old, fresh := cohort.Students(), cohortOf(withoutResubmissions(allCourses(t))...)
	// A feature that is newer than the embedded cohort is left unranked, and does not make it stale.
	for _, among := range fresh.All() {
		maps.DeleteFunc(among, func(id string, _ cohort.Quantiles) bool { return !old.Has(id) })
	}
	if diff := cmp.Diff(old, fresh, cmpopts.EquateApprox(1e-4, 1e-6)); diff != "" {
		t.Errorf("the embedded cohort is stale: run go generate ./model/...\n%.1500s", diff)
	}
}

// The figures that this logs are those of docs/cohorts.md.
func TestEachCourseAgainstEachCohort(t *testing.T) {
	all := withoutResubmissions(allCourses(t))
	for i, c := range all {
		for _, against := range []struct {
			name                  string
			cohort                *cohort.Cohort
			extreme, mean, unlike float64 // the most that is allowed
		}{
			{"its own class", cohortOf(c), 0.12, 1, 0.1},
			{"students", cohort.Students(), 0.2, 3, 0.05},
			{"the other two", cohortOf(slices.Delete(slices.Clone(all), i, i+1)...), 0.3, 4, 0.4},
		} {
			projects, files := profilesOf(c, against.cohort)
			for kind, profiles := range map[string][]*profile.Profile{"projects": projects, "files": files} {
				extreme, mean, unlike := extremeShare(profiles), furthestMean(profiles), unlikeShare(profiles)
				figures := fmt.Sprintf("%s, %s against %s: %.1f%% of ranks are extreme, a mean estimate is %.2f from the average, %.0f%% are unlike it",
					c.Name, kind, against.name, 100*extreme, mean, 100*unlike)
				if extreme <= against.extreme && mean <= against.mean && unlike <= against.unlike {
					t.Log(figures)
				} else {
					t.Error(figures)
				}
			}
		}
	}
}

func TestPRSOCOIsNearTheAverageWithItsResubmissionsToo(t *testing.T) {
	projects, _ := profilesOf(allCourses(t)[0], cohort.Students())
	if mean := furthestMean(projects); mean > 3 {
		t.Errorf("a mean estimate is %.2f from the average", mean)
	}
}

// Ten classmates span less than a class does, which must not make the rest of it unlike them.
func TestFewAreUnlikeASmallCohortOfTheirClassmates(t *testing.T) {
	ten, rest := allCourses(t)[1], allCourses(t)[1]
	ten.Works, rest.Works = ten.Works[:10], rest.Works[10:]
	if projects, _ := profilesOf(rest, cohortOf(ten)); unlikeShare(projects) > 0.1 {
		t.Errorf("%.0f%% are unlike it", 100*unlikeShare(projects))
	}
}

func TestEveryGroupHasImportsOfItsOwn(t *testing.T) {
	projects, _ := profilesOf(allCourses(t)[1], cohort.Students())
	imports := style.Catalogue.Feature("imports")
	if none := slices.DeleteFunc(projects, func(p *profile.Profile) bool { return !p.EnoughCode() || p.Reading(imports).Value.Value > 0 }); len(none) > 0 {
		t.Errorf("%d groups show no import", len(none))
	}
}

func TestASubmissionIsRankedByWhatItsCodeShows(t *testing.T) {
	class := allCourses(t)[1]
	for _, against := range []*cohort.Cohort{cohort.Students(), cohortOf(class)} {
		projects, _ := profilesOf(class, against)
		for _, want := range []struct {
			submission, feature string
			value, low, high    float64 // and the percentiles that it lies between
		}{
			{"520", "duplication", 0.26, 85, 100},
			{"495", "duplication", 0, 0, 15},
			{"391", "nesting-max", 7, 75, 100},
			{"312", "method-length-mean", 8.4, 5, 50},
		} {
			p := projects[slices.IndexFunc(class.Works, func(w courses.Work) bool { return w.ID == want.submission })]
			r := p.Reading(style.Catalogue.Feature(want.feature))
			t.Logf("%s among %d: %s is %.3g, at percentile %.0f", want.submission, against.Authors, want.feature, r.Input, r.Percentile())
			if r.Input != r.Value.Value || math.Abs(r.Input-want.value) > want.value/50 || r.Percentile() < want.low || r.Percentile() > want.high {
				t.Errorf("want %+v", want)
			}
		}
	}
}
