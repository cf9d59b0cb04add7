package terminal

import (
	"github.com/traitlens/traitlens/server/internal/profile/history"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/layout"
)

// History is the text of history.
func (t Formatter) History(h *history.History) string {
	s := &screen{Formatter: t}
	s.line(s.strong(pathName(h.Path)), s.faint(render.Separator+render.HistorySpan(h)))
	for _, limit := range render.HistoryLimits(h) {
		s.paragraph("  ", limit)
	}
	s.blank()
	s.charts(render.QualityCharts(h))
	story := render.HistoryStory(h)
	s.bullets("What got better", story.Better)
	s.bullets("What got worse", story.Worse)
	if story.Rest != "" {
		s.blank()
		s.paragraph("  ", story.Rest)
	}
	if story.Habits != nil {
		s.heading("Habits that changed")
		s.charts(render.HabitCharts(h))
		for _, sentence := range story.Habits {
			s.paragraph("  • ", sentence)
		}
	}
	if h.Latest.Traits != nil {
		s.heading("Traits", ", from the average; each chart is as tall as the trait's range")
		s.charts(render.TraitCharts(h))
		s.blank()
		s.paragraph("  ", render.TraitDrift(h)+" "+render.Skill(h.Latest))
	}
	return s.String()
}

func (s *screen) charts(charts []render.Chart) {
	for _, c := range charts {
		title, sparkline, figures, remark := layout.ChartRow(c, 26)
		s.line("  ", title, s.accent(sparkline), figures, s.strong(remark))
	}
}
