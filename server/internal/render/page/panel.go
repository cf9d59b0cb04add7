package page

import (
	"slices"

	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/render"
)

// panelView is a profile, with what only an editor has.
type panelView struct {
	*profileView
	ID                string
	Revision          int64
	Switch, OnProject bool

	Notes    []render.Remark
	Method   *methodView
	Findings *findingsView
	History  *historyView
	Marked   map[string]string // what choosing each feature does, by its id
}

type methodView struct {
	Name      string
	Place     render.Place
	Rank      string
	Reasons   []render.Remark
	Sentences []string
}

type findingsView struct {
	Count, Unlisted int
	First, Rest     []render.Remark // the rest are folded
	None            string
}

// firstFindings leaves room for the profile on the side bar's first screen.
const firstFindings = 3

// mostPanelPlaces keeps an update small. The editor marks all that lie in the open file.
const mostPanelPlaces = 100

// Panel renders the editor's panel.
func Panel(live render.Live) (string, error) {
	places := newPlaceIndex(live.Profile, live.Files, nil, mostPanelPlaces)
	view := panelView{
		profileView: newProfileView(live.Title, live.Profile, live.Advice, places), ID: live.ID, Revision: live.Revision,
		Switch: live.Scope != render.LoneFile, OnProject: live.Scope == render.WholeProject, Notes: live.Notes,
	}
	if len(render.Moved(live.Moved)) > 0 {
		view.Moved = newChangeView(live.Moved)
	}
	if view.Advice != nil {
		view.Advice.Brief = true // or the steps would fill the side bar
	}
	view.History = newHistoryView(live.History)
	if live.Method != nil {
		view.Method = newMethodView(live)
	}
	if live.Findings != nil {
		view.Findings = newFindingsView(live.Findings)
	}
	if live.Open.Result != nil && live.Profile.Skipped == nil {
		view.Marked = map[string]string{}
		for _, f := range style.Features {
			view.Marked[f.ID] = live.Marked(f)
		}
	}
	return execute("panel", view.Title, view)
}

func newMethodView(live render.Live) *methodView {
	method := live.Method
	sentences := slices.Concat(render.MethodSentences(live.Profile.Profiler, method.Declaration), render.CopySentence(method.Declaration))
	rank, reasons := render.MethodReadability(*method)
	return &methodView{render.Printable(method.Name), render.Place{Line: method.Line}, rank, reasons, sentences}
}

func newFindingsView(findings []render.Remark) *findingsView {
	listed := findings[:min(len(findings), render.MostFindings)]
	view := &findingsView{Count: len(findings), Unlisted: len(findings) - len(listed), First: listed, None: render.NoFindings}
	if len(listed) > firstFindings+1 {
		view.First, view.Rest = listed[:firstFindings], listed[firstFindings:]
	}
	return view
}
