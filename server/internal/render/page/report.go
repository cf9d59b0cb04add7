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
	Advice    *render.Advice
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
	places := newPlaceIndex(mostReportPlaces, source.shows)
	places.addFeatures(study.Profile, study.Measured(), source.quoteFirst)
	view := &reportView{
		profileView: newProfileView(study.Title, study.Profile, places), sourceView: source,
		Advice: render.NextSteps(study.Advice), History: newHistoryView(past), Unchanged: render.Unchanged,
	}
	view.Folded = true
	if slices.ContainsFunc(study.Files, func(file profile.StudiedFile) bool { return file.MeasuredWith().Starter != nil }) {
		view.Starter = render.StarterLeftOut
	}
	view.quoteAdvice()
	view.addRules(study.Files)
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

// quoteAdvice puts on the page the lines that the steps and the hard methods lead to.
func (view *reportView) quoteAdvice() {
	if view.Advice != nil {
		for _, step := range view.Advice.Steps {
			view.quote(profile.Lines(step.Place))
		}
	}
	if view.Readability != nil {
		for _, method := range view.Readability.Hard {
			view.quote(profile.Lines(method.Place))
			for _, reason := range method.Reasons {
				view.quote(profile.Lines(reason.Place))
			}
		}
	}
}

// ruleView is a rule that fired.
type ruleView struct {
	*measure.Rule
	Count  int
	Places *placeList
}

// addRules puts the most frequent first.
func (view *reportView) addRules(files []profile.StudiedFile) {
	byRule := map[*measure.Rule][]profile.Place{}
	for _, file := range files {
		for _, f := range file.Findings {
			byRule[f.Rule] = append(byRule[f.Rule], profile.Place{Lines: profile.Lines{Path: file.Path, Line: f.Line, Last: f.LastLine}})
		}
	}
	for _, rule := range style.Rules {
		if places, id := byRule[rule], "rule-"+rule.ID; places != nil {
			view.quoteFirst(places)
			view.Places.add(id, rule.ID, places, func(profile.Place) string { return "" })
			view.Rules = append(view.Rules, ruleView{rule, len(places), view.Places.Lists[id]})
		}
	}
	slices.SortStableFunc(view.Rules, func(a, b ruleView) int { return cmp.Compare(b.Count, a.Count) })
}
