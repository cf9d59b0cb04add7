package profile_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// styles is a project of four programs and a second copy of one.
func styles(t *testing.T) (*profile.Profile, []profile.Measured) {
	var files []profile.Measured
	for _, name := range []string{"Library", "Maze", "Payroll", "Weather"} {
		files = append(files, profile.Measured{Path: name, Result: sample(t, name)})
	}
	files = append(files, profile.Measured{Path: "again/Maze", Result: sample(t, "Maze")})
	return profile.New(model.Default(), false).Review(files).Project, files
}

func TestEachFigureOfAProjectIsThatOfItsPlaces(t *testing.T) {
	p, files := styles(t)
	// These count something other than their places: characters, pairs of words, kinds of syntax.
	indirect := []string{"whitespace-ratio", "vocabulary", "syntax-breadth"}
	all, five := p.Places(files, 10_000), p.Places(files, 5)
	for _, f := range style.Features {
		value, places := p.Values[f.Index], all[f.Index].First
		if first, total := five[f.Index].First, five[f.Index].Total; total != len(places) || !reflect.DeepEqual(first, places[:min(5, total)]) {
			t.Errorf("%s: the first five of %d are %v, and of %d %v", f.ID, total, first, len(places), places[:min(5, len(places))])
		}
		if value.Value > 0 && places == nil {
			t.Errorf("%s is %v and has no place", f.ID, value.Value)
			continue
		}
		sum := 0
		for _, place := range places {
			sum += place.Size
			if kind := f.Statistic.Kind; kind == measure.Maximum && float64(place.Size) != value.Value || kind == measure.P80 && float64(place.Size) < value.Value {
				t.Errorf("%s is %v, and leads to %+v", f.ID, value.Value, place)
			}
		}
		switch {
		case f.Statistic.Kind == measure.Mean && (sum != value.Count || len(places) != value.Total):
			t.Errorf("%s is %d over %d, and its places %d over %d", f.ID, value.Count, value.Total, sum, len(places))
		case (f.Unit == measure.Count || f.Unit == measure.Share && value.Count > 0) && !slices.Contains(indirect, f.ID) && len(places) != value.Count:
			t.Errorf("%s counts %d, and has %d places", f.ID, value.Count, len(places))
		}
	}
}

func TestTheLongestMethodLeadsToAllItsLines(t *testing.T) {
	p, files := styles(t)
	f := style.Catalogue.Feature("method-length-max")
	want := p.Places(files, 9)[f.Index].First
	if got := want[0]; got.Method == "" || float64(got.Last-got.Line+1) != p.Values[f.Index].Value {
		t.Errorf("%v lines lead to %+v", p.Values[f.Index].Value, got)
	}
	holders := slices.DeleteFunc(files, func(file profile.Measured) bool { return !p.HoldsAMaximum(file.Summary) })
	if got := p.Places(holders, 9)[f.Index].First; !slices.Equal(got, want) {
		t.Errorf("the files that hold a maximum give %v, want %v", got, want)
	}
}

func TestAFileWithoutItsMarksGivesTheSamePlaces(t *testing.T) {
	p, files := styles(t)
	want := p.Places(files, 50)
	for i := range files {
		files[i].Result = files[i].WithoutMarks()
	}
	if !reflect.DeepEqual(p.Places(files, 50), want) || want[0].Total == 0 {
		t.Error("they differ")
	}
}

func TestACopyInAnotherFileIsAPlaceWithItsOriginal(t *testing.T) {
	const method = "int f(int n) {\n if (n > 0) {\n a();\n b();\n }\n c();\n return n;\n}\n"
	var files []profile.Measured
	for i, text := range []string{"class A {\n" + method + "}", "class B {\n\n\n" + method + "}"} {
		files = append(files, profile.Measured{Path: text[6:7], Result: analysis.File([]byte(text), analysis.Options{})})
		if own := files[i].Places(style.Catalogue.Feature("duplication")); own != nil {
			t.Errorf("by itself, a file has the copies %v", own)
		}
	}
	places := profile.New(model.Default(), false).Review(files).Project.Places(files, 9)[style.Catalogue.Feature("duplication").Index].First
	if len(places) != 1 || places[0].Lines != (profile.Lines{Path: "B", Line: 4, Last: 11}) || *places[0].Original != (profile.Lines{Path: "A", Line: 2, Last: 9}) {
		t.Errorf("%+v", places)
	}
}
