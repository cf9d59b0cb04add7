package history

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/style/javadoc"
	"github.com/traitlens/traitlens/internal/testrepo"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

func TestEachVersionIsMeasuredOnceAndThenForgotten(t *testing.T) {
	r := testrepo.New(t)
	r.Commit("start", "A.java", "class A {}", "B.java", "class B {}")
	r.Commit("edit", "A.java", "class A { int a; }")
	r.Commit("rename", "B.java", "", "sub/B.java", "class B {}")
	r.Commit("revert", "A.java", "class A {}")
	r.Commit("edit again", "A.java", "class A { int b; }")
	for _, oneCore := range []bool{false, true} {
		timeline, err := OfRepository(t.Context(), project.Finder{}, r.Dir)
		if err != nil {
			t.Fatal(err)
		}
		defer timeline.Close()
		var loads atomic.Int32
		for _, v := range timeline.versions {
			load := v.file.Load
			v.file.Load = func() ([]byte, error) { loads.Add(1); return load() }
		}
		var held []int // after each point
		_, err = timeline.Measure(t.Context(), profile.New(model.Default(), false), Options{OneCore: oneCore, Visit: func(Point, *profile.Review) {
			held = append(held, 0)
			for _, v := range timeline.versions {
				if slices.ContainsFunc(v.names, func(p *placed) bool { return p.prepared != nil }) {
					held[len(held)-1]++
				}
			}
		}})
		if err != nil || loads.Load() != 4 || fmt.Sprint(held) != "[2 3 2 1 0]" {
			t.Errorf("%d loads, holding %v: %v", loads.Load(), held, err)
		}
	}
}

func TestACommitOfCountlessFoldersIsRefused(t *testing.T) {
	r := testrepo.New(t)
	entry := "100644 blob " + r.Pipe("class A {}", "hash-object", "-w", "--stdin")
	var trees []string // of ten entries, ten folders of those, and so on
	for range 9 {
		var listing strings.Builder
		for i := range 10 {
			fmt.Fprintf(&listing, "%s\t%d.java\n", entry, i)
		}
		trees = append(trees, r.Pipe(listing.String(), "mktree"))
		entry = "040000 tree " + trees[len(trees)-1]
	}
	// Each of these folders is within the limit, and the one that was listed before counts too.
	first := "040000 tree " + trees[4] + "\tb\n"
	one := r.Git("commit-tree", "-m", "one", r.Pipe(first, "mktree"))
	two := r.Git("commit-tree", "-m", "two", "-p", one, r.Pipe(first+"040000 tree "+trees[4]+"\ta\n", "mktree"))
	for _, commit := range []string{r.Git("commit-tree", "-m", "many", trees[8]), two} {
		r.Git("update-ref", "HEAD", commit)
		if _, err := OfRepository(t.Context(), project.Finder{}, r.Dir); err == nil || !strings.Contains(err.Error(), "files and folders") {
			t.Errorf("got %v", err)
		}
	}
}

// ofFindings is a history of 1,000 code lines with so many findings. A negative count is at a syntax error.
func ofFindings(counts ...int) *History {
	h := &History{}
	for i, n := range counts {
		h.Points = append(h.Points, Point{Moment: Moment{Path: fmt.Sprint(i)}, CodeLines: 1000, Findings: map[string]int{"duplication": max(n, -n)}})
		if n < 0 {
			h.Points[i].Broken = 1
		}
	}
	return h
}

func TestNoiseIsNoTrend(t *testing.T) {
	for name, test := range map[string]struct {
		findings []int
		want     string // the direction, and the steps that are named
	}{
		"one finding":            {[]int{3, 2}, "0"},
		"a few of many":          {[]int{100, 104, 97, 90}, "0"},
		"up and down":            {[]int{10, 16, 9, 15, 10, 16}, "0"},
		"a mended error":         {[]int{10, -1, 10}, "0"},
		"one commit":             {[]int{10, 9, 2, 2}, "1 best 1-2"},
		"little by little":       {[]int{7, 5, 4, 3, 2, 1}, "1 best 0-1"},
		"across an error":        {[]int{2, -40, 12}, "-1 worst 0-2"},
		"there and back":         {[]int{2, 20, 20, 2, 2, 2}, "0 best 2-3 worst 0-1"},
		"better, then far worse": {[]int{10, 10, 2, 2, 30, 30}, "-1 best 1-2 worst 3-4"},
		"an error at the end":    {[]int{2, -12}, "-1 worst 0-1"},
		"an error at the start":  {[]int{-12, 2}, "1 best 0-1"},
	} {
		trend := ofFindings(test.findings...).Trend(FindingRate)
		got := fmt.Sprint(trend.Direction)
		if trend.Best != nil {
			got += " best " + trend.Best.From.Path + "-" + trend.Best.To.Path
		}
		if trend.Worst != nil {
			got += " worst " + trend.Worst.From.Path + "-" + trend.Worst.To.Path
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAStubAtTheStartHidesNoTrend(t *testing.T) {
	h := ofFindings(0, 10, 20, 40)
	h.Points[0].CodeLines = 20
	if trend := h.Trend(FindingRate); trend.Direction != -1 || trend.From != &h.Points[1] {
		t.Errorf("got %+v", trend)
	}
}

func TestOnlySmallStepsAreGradual(t *testing.T) {
	for want, findings := range map[Course][]int{Sudden: {10, 11, 30, 31}, Gradual: {10, 14, 18, 22, 26, 30}, Uneven: {10, 10, 10, 10, 22, 20, 29, 29, 22, 29, 29}} {
		if trend := ofFindings(findings...).Trend(FindingRate); trend.Direction != -1 || trend.Course != want {
			t.Errorf("%v goes %d on course %d, want %d", findings, trend.Direction, trend.Course, want)
		}
	}
}

func TestReadabilityIsJudgedAsItIsShown(t *testing.T) {
	peers := cohort.Quantiles{0, 0.1, 0.2, 0.3, 0.4}
	trendOf := func(scores ...float64) Trend {
		h := ofFindings(make([]int, len(scores))...)
		for i, score := range scores {
			h.Points[i].Readability, h.Points[i].Methods, h.Points[i].peers = score, 100, peers
		}
		return h.Trend(Readability)
	}
	if trend := trendOf(0.9, 0.5); trend.Direction != 0 {
		t.Errorf("above all peers at both ends, but got %+v", trend)
	}
	if trend := trendOf(0.9, 0.39, 0.2); trend.Direction != -1 || trend.Worst.From.Path != "1" {
		t.Errorf("the rank fell in the last step, but got %+v", trend)
	}
}

func TestLosingAHabitIsNoGain(t *testing.T) {
	h := ofFindings(0, 0, 0)
	for i, documented := range []int{100, 75, 60} {
		h.Points[i].Values = make(measure.Values, len(style.Features))
		h.Points[i].Values[javadoc.Documented.Index] = measure.Ratio(documented, 100)
	}
	h.Points[1].Findings[javadoc.Missing.ID] = 25
	if trend := h.Trend(FindingRate); trend.Best != nil || trend.Worst == nil {
		t.Errorf("got %+v", trend)
	}
}

func TestAChangeOfHabitIsDated(t *testing.T) {
	indented := func(unit string) string {
		return "class A {\n" + strings.Repeat(unit+"void f() {\n"+unit+unit+"g();\n"+unit+"}\n", 12) + "}\n"
	}
	r := testrepo.New(t)
	r.Commit("start", "A.java", indented("    "))
	r.Commit("more", "B.java", indented("    "))
	r.Commit("tabs", "A.java", indented("\t"), "B.java", indented("\t"))
	r.Commit("more tabs", "C.java", indented("\t"))
	h, err := Of(t.Context(), project.Finder{}, r.Dir, profile.New(model.Default(), true), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if changes := h.HabitChanges(); len(changes) != 1 || changes[0].Variant.Name != "tab" || !changes[0].Gained || changes[0].Largest.To.Commit.Subject != "tabs" {
		t.Errorf("got %+v", changes)
	}
}
