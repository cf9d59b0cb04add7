package page

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/traitlens/traitlens/analysis/measure"
	_ "github.com/traitlens/traitlens/internal/testenv/seeded"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/render"
)

func TestStopsAreRoundValues(t *testing.T) {
	for _, test := range []struct {
		unit        measure.Unit
		cohort      cohort.Quantiles
		first, last float64
		count       int
	}{
		{measure.Share, cohort.Quantiles{0, 0, 0.3, 1, 1}, 0, 1, 21},
		{measure.Levels, cohort.Quantiles{1, 1, 2, 3, 3}, 1, 3, 3},
		{measure.Characters, cohort.Quantiles{3.3, 3.3, 7.1, 11.2, 11.2}, 3, 11.5, 18},
		{measure.PerLine, append(make(cohort.Quantiles, 100), 0.2), 0, 0.2, 21}, // all but the tail is zero
	} {
		s := newStops(&measure.Feature{Unit: test.unit}, test.cohort)
		if len(s) != test.count || s[0] != test.first || s[len(s)-1] != test.last {
			t.Errorf("%s: stops %v, want %d from %v to %v", test.unit, s, test.count, test.first, test.last)
		}
	}
	for _, flat := range []cohort.Quantiles{{0, 0}, {-math.MaxFloat64, 0, math.MaxFloat64}} {
		if s := newStops(&measure.Feature{Unit: measure.Lines}, flat); s != nil {
			t.Errorf("%v has the stops %v, want none", flat, s)
		}
	}
}

func TestStopsSpanAndCountAPopulation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := &measure.Feature{Unit: rapid.SampledFrom([]measure.Unit{measure.Share, measure.Count, measure.Lines}).Draw(t, "unit")}
		top := map[measure.Unit]float64{measure.Share: 1, measure.Count: 2, measure.Lines: 900}[f.Unit]
		values := rapid.SliceOfN(rapid.Float64Range(0, top), 2, 60).Draw(t, "values")
		slices.Sort(values)
		q := cohort.Quantiles(values)
		s := newStops(f, q)
		if s == nil {
			if values[len(values)-1]-values[0] > 1e-6 {
				t.Fatal("no stops")
			}
			return
		}
		if s[0] > q.At(tail)+1e-6 || s[len(s)-1] < q.At(1-tail)-1e-6 {
			t.Fatalf("the stops %v leave out more than the tails", s)
		}
		for i := range s[1:] {
			if render.Input(f, s[i]) == render.Input(f, s[i+1]) {
				t.Fatalf("two stops read %s", render.Input(f, s[i]))
			}
		}
		for _, shares := range [][]float64{s.shares(q), s.exactShares(values)} {
			sum := 0.0
			for _, share := range shares {
				sum += share
			}
			if math.Abs(sum-1) > 1e-9 || slices.Min(shares) < 0 {
				t.Fatalf("the bars are %v", shares)
			}
		}
	})
}
