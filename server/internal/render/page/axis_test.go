package page

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/render"
)

func TestStopsAreRoundValues(t *testing.T) {
	for _, test := range []struct {
		unit        feature.Unit
		cohort      cohort.Quantiles
		first, last float64
		count       int
	}{
		{feature.Share, cohort.Quantiles{0, 0, 0.3, 1, 1}, 0, 1, 21},
		{feature.Levels, cohort.Quantiles{1, 1, 2, 3, 3}, 1, 3, 3},
		{feature.Characters, cohort.Quantiles{3.3, 3.3, 7.1, 11.2, 11.2}, 3, 11.5, 18},
		{feature.PerLine, append(make(cohort.Quantiles, 100), 0.2), 0, 0.2, 21}, // all but the tail is zero
	} {
		s := newStops(&feature.Feature{Unit: test.unit}, test.cohort)
		if len(s) != test.count || s[0] != test.first || s[len(s)-1] != test.last {
			t.Errorf("%s: stops %v, want %d from %v to %v", test.unit, s, test.count, test.first, test.last)
		}
	}
	for _, flat := range []cohort.Quantiles{{0, 0}, {-math.MaxFloat64, 0, math.MaxFloat64}} {
		if s := newStops(&feature.Feature{Unit: feature.Lines}, flat); s != nil {
			t.Errorf("%v has the stops %v, want none", flat, s)
		}
	}
}

func TestStopsSpanAndCountAPopulation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := &feature.Feature{Unit: rapid.SampledFrom([]feature.Unit{feature.Share, feature.Count, feature.Lines}).Draw(t, "unit")}
		top := map[feature.Unit]float64{feature.Share: 1, feature.Count: 2, feature.Lines: 900}[f.Unit]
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
