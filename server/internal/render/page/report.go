package page

import (
	"cmp"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/history"
	"github.com/traitlens/traitlens/server/internal/render"
)

type reportView struct {
	*profileView
	*sourceView
	Starter   string // the note on starter code, if any was left out
	Rules     []ruleView
	History   *historyView
	Restyles  []restyleView
	Idle      []string // the restyles that find nothing to do
	Unchanged string
}

// mostReportPlaces is more than a student's project has of nearly anything.
const mostReportPlaces = 2000

// Report renders the page of a file or a project: what to do, what stands out, its profile, the restyles and the source.
// The history can be nil.
func Report(study *profile.Study, past *history.History) (string, error) {
	source := newSourceView(study.Files)
	places := newPlaceIndex(study.Profile, source.files(), source, mostReportPlaces)
	view := &reportView{
		profileView: newProfileView(study.Title, study.Profile, study.Advice, places), sourceView: source,
		History: newHistoryView(past), Unchanged: render.Unchanged,
	}
	view.Folded = true
	if slices.ContainsFunc(study.Files, func(file profile.StudiedFile) bool { return file.MeasuredWith().Starter != nil }) {
		view.Starter = render.StarterLeftOut
	}
	view.addRules(study.Advice)
	for _, restyle := range study.Restyles {
		if restyle.Changed == 0 && restyle.Refused == nil {
			view.Idle = append(view.Idle, restyle.Style.Title)
		} else {
			view.Restyles = append(view.Restyles, newRestyleView(restyle, source))
		}
	}
	source.fill()
	return execute("report", view.Title, view)
}

// ruleView is a rule that fired.
type ruleView struct {
	*measure.Rule
	Count  int
	Places *placeList
}

// addRules puts the most frequent first.
func (view *reportView) addRules(advice *profile.Advice) {
	for _, rule := range style.Rules {
		if found := advice.Found(rule); found != nil {
			view.Rules = append(view.Rules, ruleView{rule, len(found), view.Places.addFindings("rule-"+rule.ID, rule.ID, found)})
		}
	}
	slices.SortStableFunc(view.Rules, func(a, b ruleView) int { return cmp.Compare(b.Count, a.Count) })
}
