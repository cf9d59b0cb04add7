package reliability

import (
	"flag"
	"fmt"
	"go/format"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/stat"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/project"
)

var update = flag.Bool("update", false, "write table.go")

const (
	// splits is the number of ways in which an author's files are halved. The correlations are averaged.
	splits = 5
	// fewestAuthors must show a feature in both halves, and fewestApart of them must differ from the most
	// common value. Otherwise one or two people decide the correlation.
	fewestAuthors, fewestApart = 10, 3
)

// author is one person's or group's files, in the order in which they were written or named.
type author []analysis.ProjectFile

// halves cuts the files, taken as a ring, into two runs. Resubmissions of one program stand together,
// so a random split would find them in both halves and call that steadiness.
func (a author) halves(split int) (first, second *analysis.Project) {
	start := split * len(a) / (2 * splits)
	end := start + len(a)/2
	return analysis.NewProject(a[start:end]), analysis.NewProject(slices.Concat(a[:start], a[end:]))
}

// splitHalf gives the figures of one data set by feature id.
func splitHalf(set string, authors []author) map[string]Figure {
	type pairs struct{ first, second []float64 }
	all := make([][splits]pairs, len(style.Features))
	for _, a := range authors {
		for split := range splits {
			first, second := a.halves(split)
			for i, f := range style.Features {
				x, inFirst := comparable(f, first)
				y, inSecond := comparable(f, second)
				if p := &all[i][split]; inFirst && inSecond {
					p.first, p.second = append(p.first, x), append(p.second, y)
				}
			}
		}
	}
	figures := map[string]Figure{}
	for i, f := range style.Features {
		var correlations, counts []float64
		for _, p := range all[i] {
			if len(p.first) >= fewestAuthors && apart(p.first) >= fewestApart && apart(p.second) >= fewestApart {
				correlations, counts = append(correlations, spearman(p.first, p.second)), append(counts, float64(len(p.first)))
			}
		}
		if len(correlations) > splits/2 {
			figures[f.ID] = Figure{set, math.Round(100*stat.Mean(correlations, nil)) / 100, int(slices.Min(counts))}
		}
	}
	return figures
}

func comparable(f *measure.Feature, half *analysis.Project) (float64, bool) {
	return f.Input(half.Values[f.Index], half.CodeLines)
}

// apart counts the values that differ from the most common one.
func apart(values []float64) int {
	_, most := stat.Mode(values, nil)
	return len(values) - int(most)
}

func spearman(x, y []float64) float64 { return stat.Correlation(ranks(x), ranks(y), nil) }

// ranks gives equal values the mean of their places.
func ranks(values []float64) []float64 {
	sorted, places := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, value := range values {
		end := sort.Search(len(sorted), func(k int) bool { return sorted[k] > value })
		places[i] = float64(sort.SearchFloat64s(sorted, value)+end) / 2
	}
	return places
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func measured[File interface{ Measure() *analysis.Result }](files []File) (a author) {
	for i, file := range files {
		if result := file.Measure(); result.Skipped == nil {
			a = append(a, analysis.ProjectFile{Path: fmt.Sprintf("%06d", i), Summary: result.Summary})
		}
	}
	return a
}

func prSoco(t *testing.T) (authors []author) {
	for _, part := range []string{"training", "test"} {
		for _, a := range must(dataset.ReadAuthors(t.Context(), testenv.Data(t, "pr-soco", part), func(err error) { t.Error(err) })) {
			authors = append(authors, measured(a.Programs))
		}
	}
	return authors
}

func classroom(t *testing.T) (authors []author) {
	finder := project.Finder{Starter: must(project.LoadStarter(testenv.Data(t, "classroom", "starter")))}
	for _, dir := range []string{testenv.Data(t, "classroom", "submissions"), testenv.Data(t, "classroom-more")} {
		class := must(dataset.OpenClass(finder, dir))
		for _, submission := range class.Submissions {
			authors = append(authors, measured(class.Read(t.Context(), submission).Files))
		}
	}
	return authors
}

// irPlag takes the independent solutions with the same number, one for each task, as one author's.
func irPlag(t *testing.T) (authors []author) {
	folders := map[string][]string{}
	for _, folder := range must(filepath.Glob(filepath.Join(testenv.Data(t, "ir-plag"), "*", "non-plagiarized", "*"))) {
		folders[filepath.Base(folder)] = append(folders[filepath.Base(folder)], folder)
	}
	for _, number := range slices.Sorted(maps.Keys(folders)) {
		authors = append(authors, measured(must(project.Finder{}.Find(t.Context(), folders[number]...))))
	}
	return authors
}

func TestTheTableIsFresh(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads three corpora")
	}
	fresh := map[string][]Figure{}
	for _, set := range []struct {
		name    string
		authors []author
	}{{"PR-SOCO", prSoco(t)}, {"Menagerie", classroom(t)}, {"IR-Plag", irPlag(t)}} {
		for id, figure := range splitHalf(set.name, slices.DeleteFunc(set.authors, func(a author) bool { return len(a) < 2 })) {
			fresh[id] = append(fresh[id], figure)
		}
	}
	if *update {
		if err := os.WriteFile("table.go", tableSource(fresh), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	// A feature that is newer than the table is no headline, and does not make it stale.
	maps.DeleteFunc(fresh, func(id string, _ []Figure) bool { return table[id] == nil })
	if diff := cmp.Diff(table, fresh, cmpopts.EquateApprox(0, 0.011)); diff != "" {
		t.Errorf("table.go is stale: run go generate ./server/internal/profile/reliability\n%.1500s", diff)
	}
}

func tableSource(figures map[string][]Figure) []byte {
	source := "// Code generated by go generate; DO NOT EDIT.\n\npackage reliability\n\nvar table = map[string][]Figure{\n"
	for _, id := range slices.Sorted(maps.Keys(figures)) {
		var row []string
		for _, f := range figures[id] {
			row = append(row, fmt.Sprintf("{%q, %.2f, %d}", f.Set, f.Correlation, f.Authors))
		}
		source += fmt.Sprintf("%q: {%s},\n", id, strings.Join(row, ", "))
	}
	return must(format.Source([]byte(source + "}\n")))
}
