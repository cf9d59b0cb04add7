package page

import (
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

// profileView is the page of a file or a project.
type profileView struct {
	Title, Size string

	Lead        []headline
	Cohort      string
	Notice      string // why there is no estimate
	Advice      *adviceView
	Readability *readabilityView
	Moved       *changeView
	Estimates   *estimatesView

	Topics     []topic[*habitView]
	Folded     bool // the topics are
	Peers      profile.Peers
	Unobserved string
	Sliders    bool
	Effects    map[string]*effect // for the script

	Places  *placeIndex // for the script
	Purpose string
}

type headline struct {
	render.Sentence
	Places *placeList
}

func newProfileView(title string, p *profile.Profile, advice *profile.Advice, places *placeIndex) *profileView {
	view := &profileView{Title: render.Printable(title), Advice: newAdviceView(advice, places), Places: places, Purpose: render.Purpose}
	if p.ShowsTraits() || p.Skipped != nil {
		view.Notice = render.NoEstimate(p)
	}
	if p.Skipped != nil {
		return view
	}
	view.Size, view.Cohort = render.Size(p), render.Cohort(p.Cohort)
	for _, sentence := range render.LeadSentences(p) {
		view.Lead = append(view.Lead, headline{sentence, places.Lists[sentence.FeatureID]})
	}
	view.Readability = newReadabilityView(p, places)
	if p.Traits != nil {
		view.Estimates = newEstimatesView(p)
	}
	view.addHabits(p)
	return view
}

// topic is features under one heading.
type topic[Row any] struct {
	Name string
	Rows []Row
}

// underTopic adds a feature's row. Rows come in the catalogue's order.
func underTopic[Row any](topics []topic[Row], f *measure.Feature, row Row) []topic[Row] {
	if len(topics) == 0 || topics[len(topics)-1].Name != f.Heading {
		topics = append(topics, topic[Row]{Name: f.Heading})
	}
	last := &topics[len(topics)-1]
	last.Rows = append(last.Rows, row)
	return topics
}

// changeView is a comparison of two profiles.
type changeView struct {
	Features, Lesser []changedFeature
	Traits           string // each trait's move, in one line
	InRange          string
	Readability      string
}

// leadingChanges is how many stand out. One more line of code nudges every rate per line.
const leadingChanges = 4

type changedFeature struct{ ID, Title, Change string }

func newChangeView(c *profile.Comparison) *changeView {
	view := &changeView{}
	for _, change := range render.Moved(c) {
		f := change.After.Feature
		view.Features = append(view.Features, changedFeature{f.ID, f.Title, render.Change(change)})
	}
	if len(view.Features) > leadingChanges+1 {
		view.Features, view.Lesser = view.Features[:leadingChanges], view.Features[leadingChanges:]
	}
	view.Readability, _ = render.ReadabilityChange(c)
	if c.Traits != nil {
		var points model.PerTarget[float64]
		for _, change := range c.Traits {
			points = append(points, model.TargetValue[float64]{Target: change.After.Target, Value: change.Points()})
		}
		view.Traits, view.InRange = render.Effects(points), render.ChangeInRange(c)
	}
	return view
}
