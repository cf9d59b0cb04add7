package measure

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
	_ "github.com/traitlens/traitlens/internal/testenv/seeded"
)

// The engine is tested on a topic of its own: how long numbers are, and whether they end in L or l.
var (
	digits = &Probe{On: syntax.SetOf(syntax.Number), Node: func(s *Scanner, n syntax.Node) {
		s.Mark(n.Span(), len(n.Text()))
		s.Record(n.Span(), n.Fingerprint(), string(n.Text()))
		if i := strings.IndexByte("Ll", n.Text()[len(n.Text())-1]); i >= 0 {
			s.MarkFor(suffixes, n.Span(), i)
		}
	}}
	suffixes = new(Probe)
	suffix   = &Habit{ID: "suffix", Places: suffixes, PlacesAre: "suffixes", Variants: []Variant{{Name: "upper", Have: "are capitals"}, {Name: "lower"}}}

	numbers, meanLength = &Feature{Unit: Count, Statistic: CountOf(digits)}, &Feature{Statistic: MeanOf(digits)}
	longest, steady     = &Feature{Statistic: MaxOf(digits)}, &Feature{Statistic: suffix.Consistency()}
	suffixRule          = suffix.Rule(Rule{}, func(_ *File, _ Mark) string { return "Small." })

	toy = NewCatalogue(&Topic{
		Features: []*Feature{numbers, meanLength, longest, steady}, Habits: []*Habit{suffix}, Rules: []*Rule{suffixRule},
		Hovers: []Hover{{Places: digits, Feature: meanLength}, {Places: suffixes, Feature: steady, Precedence: Unusual}},
	})
)

// observeLines gives one part for each line.
func observeLines(t rapid.TB, java string) (*source.Text, []Part) {
	text := source.New([]byte(java))
	tree, err := syntax.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Release()
	s := toy.NewScanner(tree, nil, 0)
	defer s.Release()
	parts := make([]Part, text.Lines())
	for i := range parts {
		parts[i] = Part{s.Observe(source.Span{Start: text.LineStart(i), End: text.LineStart(i + 1)}), text.LineStart(i), i}
	}
	return text, parts
}

func read(text *source.Text, parts ...Part) *File {
	totals := toy.NewTotals()
	for _, p := range parts {
		totals.Add(p.Observation)
	}
	return totals.Read(text, parts)
}

func fileOf(t rapid.TB, java string) *File {
	text, parts := observeLines(t, java)
	return read(text, parts...)
}

var programs = rapid.StringMatching(`(f\([1-9][0-9]{0,3}[Ll]?\);\n){1,12}`)

func TestPartsAddAndSubtractExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, parts := observeLines(t, programs.Draw(t, "kept"))
		_, others := observeLines(t, programs.Draw(t, "removed"))
		totals := toy.NewTotals()
		for _, p := range slices.Concat(others, parts) {
			totals.Add(p.Observation)
		}
		for _, p := range others {
			totals.Remove(p.Observation)
		}
		seen := func(f *File) string {
			return fmt.Sprint(f.Values, f.Places(nil, longest, nil, ""), slices.Collect(f.Records(digits)))
		}
		if got, want := seen(totals.Read(text, parts)), seen(read(text, Part{Observation: Join(parts)})); got != want {
			t.Fatalf("%s, want %s", got, want)
		}
	})
}

func TestAProjectHasTheValuesOfItsFilesAsOneText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := programs.Draw(t, "a"), programs.Draw(t, "b")
		project := toy.Aggregate([]ProjectFile{{"a", fileOf(t, a).Digest}, {"b", fileOf(t, b).Digest}}, nil)
		if diff := cmp.Diff(fileOf(t, a+b).Values[:steady.Index], project.Values[:steady.Index]); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestARuleNeedsASteadyMajority(t *testing.T) {
	for java, want := range map[string]string{
		"f(1L, 2L, 3l);":         "",
		"f(1L, 2L, 3L, 4l);":     "{14 16} Small. 3 of your 4 suffixes in this file are capitals.",
		"f(1L, 2L, 3L, 4l, 5l);": "",
	} {
		got := ""
		for f := range suffixRule.Find(Context{File: fileOf(t, java), Bases: &Bases{Around: new(Surroundings)}}) {
			if f.Decide == nil || f.Decide(&f) {
				got += fmt.Sprint(f.Place, " ", f.Message)
			}
		}
		if got != want {
			t.Errorf("%s: %s, want %s", java, got, want)
		}
	}
}

// On Windows the separator sorts after the digits, and the slash before them.
func TestFindCountsTheEarlierFilesAsIfPathsHadSlashes(t *testing.T) {
	file := fileOf(t, "f(7);\n")
	project := toy.Aggregate([]ProjectFile{{filepath.Join("a", "z"), file.Digest}, {"d", file.Digest}}, nil)
	for path, want := range map[string]int{"a": 0, "a1": 1, "d": 1, "e": 2} {
		if got, listed := project.Find(path); got != want || listed != (path == "d") {
			t.Errorf("%d files come before %s, want %d; listed: %v", got, path, want, listed)
		}
	}
}

func TestTheHoverWithPrecedenceWins(t *testing.T) {
	file := fileOf(t, "f(1,\n2L);")
	for offset, want := range map[int]*Feature{0: nil, 2: meanLength, 5: steady} {
		if got, _ := file.FeatureAt(offset); got != want {
			t.Errorf("at %d: %v", offset, got)
		}
	}
}

func TestAnUnlistedProbeIsNotSilentlyEmpty(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("it was read")
		}
	}()
	fileOf(t, "f();").Histogram(new(Probe))
}
