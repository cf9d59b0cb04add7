package page

import (
	"fmt"
	"math"
	"strings"

	"github.com/traitlens/traitlens/server/internal/profile/history"
	"github.com/traitlens/traitlens/server/internal/render"
)

// historyView is the card "history". It needs nothing else of the page.
type historyView struct {
	render.Story
	Span, Drift, First, Last       string
	Limits                         []string
	Qualities, HabitCharts, Traits []lineChart
}

// lineChart is drawn in a box of 100 by 100, which is stretched to fit.
type lineChart struct {
	render.Chart
	Path   string // of SVG
	Points []chartPoint
}

// chartPoint is a strip of a chart that names its commit when it is pointed at.
type chartPoint struct{ X, Width, Title string }

// mostStrips is the number of points past which a strip is too thin to point at.
const mostStrips = 60

// newHistoryView gives nil unless there are two points to draw a line between.
func newHistoryView(h *history.History) *historyView {
	if h == nil || len(h.Points) < 2 {
		return nil
	}
	return &historyView{
		Story: render.HistoryStory(h), Span: render.HistorySpan(h), Drift: render.TraitDrift(h), Limits: render.HistoryLimits(h),
		First: render.MomentName(h.Points[0].Moment), Last: render.MomentName(h.Points[len(h.Points)-1].Moment),
		Qualities: lineCharts(h, render.QualityCharts(h)), HabitCharts: lineCharts(h, render.HabitCharts(h)), Traits: lineCharts(h, render.TraitCharts(h)),
	}
}

func lineCharts(h *history.History, charts []render.Chart) (lines []lineChart) {
	step := 100 / float64(len(h.Points)-1)
	for _, c := range charts {
		line := lineChart{Chart: c}
		var path strings.Builder
		for i, value := range c.Values {
			if math.IsNaN(value) {
				continue
			}
			x, y := step*float64(i), 100*(1-c.Height(value))
			if i == 0 || math.IsNaN(c.Values[i-1]) {
				fmt.Fprintf(&path, "M%.1f %.0fh0", x, y) // which shows as a dot if no line follows
			} else {
				fmt.Fprintf(&path, "L%.1f %.0f", x, y)
			}
			if len(c.Values) <= mostStrips {
				from, to := max(x-step/2, 0), min(x+step/2, 100)
				title := c.Figure(value) + " at " + render.MomentName(h.Points[i].Moment)
				line.Points = append(line.Points, chartPoint{render.Short(from, 1), render.Short(to-from, 1), title})
			}
		}
		line.Path = path.String()
		lines = append(lines, line)
	}
	return lines
}
