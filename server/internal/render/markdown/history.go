package markdown

import (
	"slices"
	"strings"

	"github.com/traitlens/traitlens/server/internal/profile/history"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/layout"
)

// history charts a project's qualities, and says what got better and worse. h can be nil.
func (m *document) history(h *history.History) {
	if h == nil || len(h.Points) < 2 {
		return
	}
	var rows []string
	for _, chart := range render.QualityCharts(h) {
		title, sparkline, figures, remark := layout.ChartRow(chart, 26)
		rows = append(rows, strings.TrimRight(title+sparkline+figures+remark, " "))
	}
	notes := slices.Concat([]string{render.HistorySpan(h) + "."}, render.HistoryLimits(h))
	m.add(section("How it has changed"), escape(strings.Join(notes, " ")), codeBlock("text", strings.Join(rows, "\n")))
	story := render.HistoryStory(h)
	m.list(bold("What got better"), escapeAll(story.Better))
	m.list(bold("What got worse"), escapeAll(story.Worse))
	m.list(bold("Habits that changed"), escapeAll(story.Habits))
	if story.Rest != "" {
		m.add(escape(story.Rest))
	}
}
