package cohort

import (
	"slices"
	"testing"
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

func TestAShortFileCountsOnlyTowardItsMethodsAndTheMedianLength(t *testing.T) {
	file := func(lines int, input float64) File {
		return File{lines, map[string]float64{"f": input}, []map[string]float64{{"m": input}}}
	}
	c := New("people", []Author{{map[string]float64{"f": 3}, []File{file(30, 1), file(10, 9)}}, {nil, []File{file(20, 5)}}})
	got := []float64{c.AmongFiles["f"].At(1), c.AmongAuthors["f"].At(0), c.AmongMethods["m"].At(1), float64(c.MedianFileLines)}
	if err := c.Check(); err != nil || !slices.Equal(got, []float64{5, 3, 9, 20}) {
		t.Errorf("got %v, %v", got, err)
	}
}
