package render

import (
	"fmt"

	"github.com/traitlens/traitlens/model"
)

// WithInterval gives a figure and its interval: "1.02 [0.98, 1.07]".
func WithInterval(format string, value float64, interval model.Interval) string {
	return fmt.Sprintf(format+" ["+format+", "+format+"]", value, interval[0], interval[1])
}

// PValue gives a p-value to three decimals.
func PValue(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	return fmt.Sprintf("%.3f", p)
}

// Ratios gives a table's headings and cells for each target's ratio, and then for that of all together.
func Ratios(a *model.Accuracy) (headings, cells []string) {
	for _, f := range a.Targets {
		headings, cells = append(headings, TraitName(f.Target)), append(cells, fmt.Sprintf("%.2f", f.Value.Ratio))
	}
	return append(headings, "All"), append(cells, fmt.Sprintf("%.2f", a.Ratio))
}
