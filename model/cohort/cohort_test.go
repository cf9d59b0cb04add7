package cohort

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/traitlens/traitlens/internal/testenv/seeded"
)

func TestPercentiles(t *testing.T) {
	q := Quantiles{0, 0, 0, 2, 10}
	for value, want := range map[float64]float64{-1: 0, 0: 25, 1: 62.5, 2: 75, 10: 100, 11: 100} {
		if got := q.Percentile(value); got != want {
			t.Errorf("%g is at %g, want %g", value, got, want)
		}
	}
	if below, above := q.Shares(0); below != 0 || above != 0.5 || q.At(0.875) != 6 {
		t.Errorf("0 has %g below and %g above; the quantile is %g", below, above, q.At(0.875))
	}
}

// course gives authors of one file each, of so many code lines, whose every input is their value.
func course(codeLines int, values ...float64) (authors []Author) {
	for _, value := range values {
		inputs := map[string]float64{"f": value, "f-max": value}
		authors = append(authors, Author{inputs, []File{{codeLines, inputs, []map[string]float64{inputs}}}, []string{"f-max"}})
	}
	return authors
}

func upTo(n int, from float64) (values []float64) {
	for i := range n {
		values = append(values, from+float64(i))
	}
	return values
}

func TestAShortFileCountsOnlyTowardItsMethodsAndItsAuthor(t *testing.T) {
	c := New("people", append(course(30, 1, 2, 3, 4, 5), course(10, 9)...))
	got := []float64{c.AmongFiles["f"].At(1), c.AmongAuthors["f"].At(1), c.AmongMethods["f-max"].At(1), float64(c.MedianFileLines)}
	if err := c.Check(); err != nil || !slices.Equal(got, []float64{5, 9, 9, 30}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOneCourseHasNumPysQuantiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Map(rapid.IntRange(0, 30), func(n int) float64 { return float64(n) / 3 }), minPeers, 90).Draw(t, "values")
		got := New("", course(20, values...)).AmongAuthors["f"]
		slices.Sort(values)
		for step, value := range got {
			if want := Quantiles(values).At(float64(step) / float64(len(got)-1)); math.Abs(value-want) > 1e-5 {
				t.Fatalf("step %d of %v is not %g", step, got, want)
			}
		}
	})
}

func TestCoursesWeighTheSame(t *testing.T) {
	c := New("", course(20, upTo(10, 0)...), course(20, upTo(200, 100)...))
	for _, peers := range []Quantiles{c.AmongAuthors["f"], c.AmongFiles["f"], c.AmongMethods["f"]} {
		if got := peers.Percentile(50); math.Abs(got-50) > 3 || c.Authors != 210 {
			t.Errorf("between the courses is percentile %g of %d authors", got, c.Authors)
		}
	}
}

func TestWhatGrowsIsRankedAmongCodeOfLikeSize(t *testing.T) {
	c := New("", append(course(40, upTo(11, 0)...), course(2000, upTo(11, 10)...)...))
	for _, files := range []int{1, 2} {
		for codeLines, want := range map[int]float64{30: 100, 59: 100, 1500: 0, 3000: 0, 300: -1, 30000: -1, 14: -1} {
			got := -1.0
			if peers, likeSize := c.Peers("f-max", files, codeLines); likeSize {
				got = peers.Percentile(10)
			}
			if anySize, likeSize := c.Peers("f", files, codeLines); got != want || likeSize || math.Abs(anySize.Percentile(10)-50) > 1e-9 {
				t.Errorf("in %d files of %d lines, 10 is at %g, want %g", files, codeLines, got, want)
			}
		}
	}
}

func TestNothingIsRankedAmongAFew(t *testing.T) {
	if c := New("", course(20, 1, 2, 3, 4)); c.Has("f") || c.Has("f-max") || c.Check() != nil {
		t.Errorf("got %+v", c)
	}
}

func TestAValueTiesWithItsRoundedSelf(t *testing.T) {
	for _, value := range []float64{1.0 / 3, 2.0 / 3, 1.000004999, 100.0 / 7} {
		if got := New("", course(20, slices.Repeat([]float64{value}, 5)...)).AmongFiles["f"].Percentile(value); got != 50 {
			t.Errorf("among its own copies, %g is at %g", value, got)
		}
	}
}

func TestStudentsIsSoundAndCredited(t *testing.T) {
	if c, err := Load("students", students); err != nil || len(c.Credits) != 3 || !reflect.DeepEqual(c, Students()) {
		t.Errorf("it differs once it is checked, or lacks a credit (%v)", err)
	}
}

func BenchmarkParseStudents(b *testing.B) {
	for b.Loop() {
		parseStudents()
	}
}
