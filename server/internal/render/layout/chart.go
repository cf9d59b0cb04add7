package layout

import (
	"math"
	"slices"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/render"
)

// TraitAxis draws estimates on one scale, with the cohort's average in the middle.
type TraitAxis struct {
	cells int     // on each side of the average
	reach float64 // the points that they span
}

// NewTraitAxis leaves room round the widest range, so that the scale holds still as the code changes.
func NewTraitAxis(traits []model.Estimate, cells int) TraitAxis {
	reach := 0.1
	for _, e := range traits {
		reach = max(reach, 0.6*(e.High-e.Low), e.High-e.Average, e.Average-e.Low)
	}
	step := math.Pow10(int(math.Floor(math.Log10(reach))))
	return TraitAxis{cells, step * math.Ceil(reach/step)}
}

// Heading labels the axis's ends and its middle.
func (a TraitAxis) Heading() string {
	const middle = "average"
	end, room := render.Short(a.reach, 1), a.cells-len(middle)/2
	return Pad("−"+end, room) + middle + PadLeft("+"+end, room)
}

// Bar draws an estimate as a dot within its range.
func (a TraitAxis) Bar(e model.Estimate) string {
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

// Strip draws a percentile between the cohort's lowest and highest, with the median marked.
func Strip(percentile float64, width int) string {
	cells := slices.Repeat([]rune{'·'}, width)
	cells[width/2] = '│'
	cells[int(math.Round(percentile/100*float64(width-1)))] = '●'
	return string(cells)
}
