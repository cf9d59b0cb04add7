package render

import (
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile"
)

func TestASideNeverDeniesASteadyHabit(t *testing.T) {
	for _, c := range []struct {
		id           string
		count, total int
		everyone     float64 // in the cohort
		want         string
	}{
		{"naming", 97, 100, 1, "exceptions in naming"},
		{"naming", 60, 100, 1, "unconventional names"},
		{"naming", 97, 100, 0.5, "conventional names"},
		{"brace-use", 8, 10, 1, "some branches without braces"},
		{"brace-use", 2, 10, 0, "some branches with braces"},
		{"brace-use", 8, 10, 0, "braces on one-line branches"},
		{"multi-statement", 1, 50, 0, "some statements sharing a line"},
	} {
		value := measure.Ratio(c.count, c.total)
		r := profile.Reading{Feature: style.Catalogue.Feature(c.id), Value: value, Input: value.Value, Lines: 50, Cohort: cohort.Quantiles{c.everyone, c.everyone}}
		if got := sideOf(r); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestAReasonNeverOpposesItsRank(t *testing.T) {
	p := profile.New(model.Default(), false).File(analysis.Program([]byte("class A { int a; }")))
	for _, c := range []struct {
		model.Contribution
		want string
	}{
		{model.Contribution{Feature: "line-length-mean"}, "short lines"},
		{model.Contribution{Feature: "line-length-mean", High: true}, "mean line length"},
		{model.Contribution{Feature: "nesting-max", High: true}, "deepest nesting"}, // it is unranked
	} {
		if got := Label(p, c.Contribution); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestATableGivesTheCountThatTheCodeShows(t *testing.T) {
	loops := style.Catalogue.Feature("loops")
	for count, want := range map[int]string{0: "0", 1: "1 (<0.1 per 100)", 144: "144 (4.8 per 100)"} {
		if got := Brief(profile.Reading{Feature: loops, Value: measure.Number(count), Input: float64(count) / 3000}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAProjectsHabitGivesItsFeaturesCountToo(t *testing.T) {
	profiler := profile.New(model.Default(), true)
	file := func(name, operator string, places int) profile.Member {
		return profiler.Keep(name, analysis.Program([]byte("class A { void f() {\n"+strings.Repeat("a"+operator+"b;\n", places)+"} }")))
	}
	habits := Habits(profiler.Project([]profile.Member{file("a", " = ", 16), file("b", "=", 4)}))
	if !slices.Contains(habits, "Puts spaces round operators (16 of 20; 20 follow their own file's habit).") {
		t.Errorf("got %q", habits)
	}
}
