package layout

import (
	"math"

	"github.com/traitlens/traitlens/server/internal/render"
)

// Sparkline draws a chart in so many cells, from its first point to its last. A missing value is a gap.
func Sparkline(c render.Chart, width int) string {
	bars := []rune("▁▂▃▄▅▆▇") // an odd number, so that the middle is one of them
	line := make([]rune, width)
	for cell := range line {
		point := cell * len(c.Values) / width
		if len(c.Values) > width {
			point = cell * (len(c.Values) - 1) / (width - 1)
		}
		if line[cell] = ' '; !math.IsNaN(c.Values[point]) {
			line[cell] = bars[int(math.Round(c.Height(c.Values[point])*float64(len(bars)-1)))]
		}
	}
	return string(line)
}

// ChartRow gives the columns of a chart's line: its title, its sparkline, its first and last figure, and its remark.
func ChartRow(c render.Chart, width int) (title, sparkline, figures, remark string) {
	return Pad(c.Title, 24), Sparkline(c, width), PadLeft(c.From, 7) + " → " + Pad(c.To, 6), " " + c.Remark
}
