package render

import (
	"math"
	"slices"

	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/profile/history"
)

// Chart is one value at each point of a history, for any medium to draw.
type Chart struct {
	Title     string
	Values    []float64 // NaN where it is missing
	Low, High float64   // the ends of its axis, which hold all the values
	Figure    func(float64) string
	// From and To are the figures that Remark is about.
	From, To, Remark string
}

// newChart draws the points from a start on. Without a value it gives none.
// Its axis is at least a span, so that a change which means nothing looks flat.
func newChart(h *history.History, start int, title string, of func(history.Point) float64, figure func(float64) string, span float64) []Chart {
	c := Chart{Title: title, Figure: figure, Values: slices.Repeat([]float64{math.NaN()}, start)}
	for _, p := range h.Points[start:] {
		c.Values = append(c.Values, of(p))
	}
	known := slices.DeleteFunc(slices.Clone(c.Values), math.IsNaN)
	if len(known) == 0 {
		return nil
	}
	c.From, c.To = figure(known[0]), figure(known[len(known)-1])
	c.Low, c.High = slices.Min(known), slices.Max(known)
	if spare := span - (c.High - c.Low); spare > 0 {
		low := c.Low - spare/2
		if c.Low >= 0 {
			low = max(low, 0)
		}
		c.Low, c.High = low, max(low+span, c.High)
	}
	return []Chart{c}
}

// Height is a value's place on the axis, from 0 to 1.
func (c Chart) Height(value float64) float64 {
	if c.High == c.Low {
		return 0
	}
	return (value - c.Low) / (c.High - c.Low)
}

// QualityCharts gives the size of the code, and each quality with its verdict.
func QualityCharts(h *history.History) []Chart {
	lines := func(p history.Point) float64 { return float64(p.CodeLines) }
	charts := newChart(h, 0, "Code lines", lines, func(n float64) string { return Number(int(n)) }, float64(h.Latest.CodeLines))
	for _, q := range history.Qualities {
		t, words := h.Trend(q), wordsFor(h, q)
		for _, c := range newChart(h, h.Start(), words.title, q.Of, words.figure, 4*t.Noise) {
			if t.From != nil {
				c.From, c.To = words.figure(q.Of(*t.From)), words.figure(q.Of(*t.To))
				c.Remark = [...]string{"worse", "no trend", "better"}[1+t.Direction]
			}
			charts = append(charts, c)
		}
	}
	return charts
}

// HabitCharts gives the share of the places that have each habit which changed.
func HabitCharts(h *history.History) (charts []Chart) {
	for _, change := range h.HabitChanges() {
		for _, c := range newChart(h, h.Start(), style.Catalogue.Habits[change.Habit].ID, change.Share, Percent, 1) {
			c.Low, c.High, c.Remark = 0, 1, change.Variant.Name
			c.From, c.To = Percent(change.Share(*change.From)), Percent(change.Share(*change.To))
			charts = append(charts, c)
		}
	}
	return charts
}

// TraitCharts gives each trait's distance from the average, on an axis as tall as its range.
func TraitCharts(h *history.History) (charts []Chart) {
	for trait, latest := range h.Latest.Traits {
		distance := func(p history.Point) float64 {
			if p.Traits == nil {
				return math.NaN()
			}
			return p.Traits[trait].Score - p.Traits[trait].Average
		}
		for _, c := range newChart(h, 0, TraitName(latest.Target), distance, Points, 0) {
			c.Low, c.High, c.Remark = min(c.Low, latest.Low-latest.Average), max(c.High, latest.High-latest.Average), Margin(latest)
			charts = append(charts, c)
		}
	}
	return charts
}
