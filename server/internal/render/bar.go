package render

import (
	"math"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/traitlens/traitlens/model"
)

// traitAxis draws estimates on one scale, with the cohort's average in the middle.
type traitAxis struct {
	cells int     // on each side of the average
	reach float64 // the points that they span
}

// newTraitAxis leaves room round the widest range, so that the scale holds still as the code changes.
func newTraitAxis(traits *model.PerTrait[model.Estimate], cells int) traitAxis {
	reach := 0.1
	for _, e := range traits {
		reach = max(reach, 0.6*(e.High-e.Low), e.High-e.Average, e.Average-e.Low)
	}
	step := math.Pow10(int(math.Floor(math.Log10(reach))))
	return traitAxis{cells, step * math.Ceil(reach/step)}
}

func (a traitAxis) heading() string {
	const middle = "average"
	end, room := short(a.reach, 1), a.cells-len(middle)/2
	return pad("−"+end, room) + middle + padLeft("+"+end, room)
}

func (a traitAxis) bar(e model.Estimate) string {
	cell := func(score float64) int { return a.cells + int(math.Round((score-e.Average)/a.reach*float64(a.cells))) }
	cells := slices.Repeat([]rune{'·'}, 2*a.cells+1)
	cells[a.cells] = '│'
	for i := cell(e.Low); i <= cell(e.High); i++ {
		if cells[i] = '─'; i == a.cells {
			cells[i] = '┼'
		}
	}
	cells[cell(e.Score)] = '●'
	return string(cells)
}

// strip draws a percentile between the cohort's lowest and highest, with the median marked.
func strip(percentile float64, width int) string {
	cells := slices.Repeat([]rune{'·'}, width)
	cells[width/2] = '│'
	cells[int(math.Round(percentile/100*float64(width-1)))] = '●'
	return string(cells)
}

func pad(text string, width int) string     { return text + gap(text, width) }
func padLeft(text string, width int) string { return gap(text, width) + text }

func gap(text string, width int) string {
	return strings.Repeat(" ", max(width-uniseg.StringWidth(text), 0))
}
