package eval

import (
	"math"
	"testing"
)

func TestDetectableCorrelationAgreesWithCohen(t *testing.T) {
	// Cohen (1992), "A power primer", table 2: the samples for a small, a medium and a large correlation.
	for people, want := range map[int]float64{783: 0.1, 85: 0.3, 28: 0.5} {
		if got := DetectableCorrelation(people); math.Abs(got-want) > 0.01 {
			t.Errorf("%d people: %v, want %v", people, got, want)
		}
	}
}

func TestAlphaNeedsSumsThatVary(t *testing.T) {
	if scale := NewScale([][]float64{{1, 2}, {2, 1}, {math.NaN(), 5}}); scale.Alpha != nil || scale.Complete != 2 {
		t.Errorf("%+v", scale)
	}
}
