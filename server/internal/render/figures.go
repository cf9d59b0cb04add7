package render

import (
	"math"
	"strconv"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
)

// Points is a signed number of a trait's points: "+0.8", "−1.1", "0.0".
func Points(points float64) string { return signed(points, 1) }

// FinePoints is Points for one feature's contribution, which is often under a tenth: "+0.04".
func FinePoints(points float64) string { return signed(points, 2) }

func signed(x float64, decimals int) string {
	digits := Fixed(math.Abs(x), decimals)
	switch {
	case strings.Trim(digits, "0.") == "":
		return digits
	case x < 0:
		return "−" + digits
	}
	return "+" + digits
}

// Fixed writes a number with exactly so many decimals.
func Fixed(x float64, decimals int) string { return strconv.FormatFloat(x, 'f', decimals, 64) }

// Short writes a number with at most so many decimals, and no trailing zeros.
func Short(x float64, decimals int) string {
	scale := math.Pow10(decimals)
	return Fixed(math.Round(x*scale)/scale, -1)
}

// Difference is an estimate's distance from the cohort's average, with its margin: "+0.8 ±9".
func Difference(e model.Estimate) string { return Points(e.Score-e.Average) + " " + Margin(e) }

// Margin is half an estimate's range: "±9".
func Margin(e model.Estimate) string { return "±" + halfRange(e) }

func halfRange(e model.Estimate) string { return rough((e.High-e.Low)/2, e) }

// Range is an estimate's range: "42 to 60".
func Range(e model.Estimate) string {
	low, high := RangeEnds(e)
	return low + " to " + high
}

// RangeEnds gives the two figures of Range.
func RangeEnds(e model.Estimate) (low, high string) { return rough(e.Low, e), rough(e.High, e) }

// rough drops the decimal, unless a user's model has so fine a scale that it matters.
func rough(x float64, e model.Estimate) string {
	if e.High-e.Low < 6 {
		return Fixed(x, 1)
	}
	return Fixed(x, 0)
}

// Percent words a share. Only exactly none reads 0%, and only exactly all reads 100%.
func Percent(share float64) string {
	percent := 100 * share
	switch {
	case percent > 0 && percent < 0.05:
		return "<0.1%"
	case percent > 0 && percent < 9.5:
		return Short(percent, 1) + "%"
	case percent > 99 && percent < 100-1e-9:
		return Short(min(percent, 99.9), 1) + "%"
	}
	return Fixed(percent, 0) + "%"
}

// Plural counts things whose name takes an s: "1 file", "2,183 files".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Number writes a count with its thousands apart: "2,183".
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Value words what a feature measured: "80%", "7.4 characters", "3", "none".
func Value(f *measure.Feature, v measure.Value) string {
	switch {
	case !v.Known:
		return "none"
	case f.Unit == measure.Count:
		return Number(int(v.Value))
	}
	return Input(f, v.Value)
}

// Evidence is Value with a ratio's count and total: "80% (4 of 5)".
func Evidence(f *measure.Feature, v measure.Value) string {
	if !v.Known || !f.Unit.IsRatio() {
		return Value(f, v)
	}
	if f.Unit == measure.PerLine {
		counted := Number(v.Count) + " in " + Plural(v.Total, "line")
		if v.Count == 0 {
			return counted
		}
		return Value(f, v) + " (" + counted + ")"
	}
	return Value(f, v) + " (" + Number(v.Count) + " of " + Number(v.Total) + ")"
}

// Input words a value in the form that compares with the cohort's, where a count is a rate.
func Input(f *measure.Feature, input float64) string { return Figure(f, input) + unit(f, input) }

// Figure is Input without the unit's name, for the first of two: "4 to 7.4 characters".
func Figure(f *measure.Feature, input float64) string {
	switch f.Unit {
	case measure.Share:
		return Percent(input)
	case measure.PerLine, measure.Count:
		if input > 0 && 100*input < 0.05 {
			return "<0.1"
		}
		return Short(100*input, 1)
	}
	return Short(input, 1)
}

func unit(f *measure.Feature, input float64) string {
	switch {
	case f.Unit == measure.Share:
		return ""
	case f.Unit == measure.PerLine || f.Unit == measure.Count:
		return " per 100 lines"
	case Short(input, 1) == "1":
		return " " + strings.TrimSuffix(strings.ReplaceAll(string(f.Unit), "s ", " "), "s")
	}
	return " " + string(f.Unit)
}

// Typical is the middle half of a cohort: "4.1 to 6.3 characters".
func Typical(f *measure.Feature, peers cohort.Quantiles) string {
	low, high := peers.At(0.25), peers.At(0.75)
	if Figure(f, low) == Figure(f, high) {
		return Input(f, high)
	}
	return Between(f, low, high)
}

// Between words two inputs with their unit once: "4.1 to 6.3 characters".
func Between(f *measure.Feature, low, high float64) string {
	return Figure(f, low) + " to " + Input(f, high)
}
