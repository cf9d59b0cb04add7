// Package numeric holds the rules for numbers that models and cohorts store.
package numeric

import (
	"math"
	"strconv"
)

// StoredDigits is the precision of stored quantiles.
const StoredDigits = 6

// Round keeps so many significant digits.
func Round(value float64, digits int) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(value, 'e', digits-1, 64), 64)
	if err != nil {
		return value
	}
	return rounded
}

// OutOfRange reports whether a value is NaN, or so large that a product of a few such values could overflow.
func OutOfRange(value float64) bool { return math.IsNaN(value) || math.Abs(value) > 1e40 }
