package page

import (
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

// habitView is one feature against the cohort.
type habitView struct {
	ID, Title         string
	Value, Standing   string
	Against, Majority string
	About             template.HTML
	Unusual           string // its side, where it is rare in the cohort: "long methods"
	Family            string // the same for the mean, the percentile and the maximum of one thing
	Secondary         bool   // shown only with the rest of its family
	Unread            bool   // by the model
	Histogram         *histogram
	OwnX              string
	LastStop          int // of its slider; 0 where it has none
	Places            *placeList
}

// histogram is a chart's frame and the cohort's bars.
type histogram struct {
	Width           int
	Cohort          string
	Lowest, Highest string
}

func newHistogram(f *measure.Feature, s stops, cohortBars string) *histogram {
	return &histogram{barPitch * len(s), cohortBars, render.Figure(f, s[0]), render.Input(f, s[len(s)-1])}
}

// effect is what a feature contributes at each stop of its slider. The script's type Effect reads it.
type effect struct {
	Title  string    `json:"title"`
	Points [][]int   `json:"points"`
	Labels []string  `json:"labels"`
	Places []float64 `json:"places"`
	Own    int       `json:"own"`
}

func (view *profileView) addHabits(p *profile.Profile) {
	majorities := steadyHabits(p)
	view.Effects = map[string]*effect{}
	var unobserved []string
	for _, r := range p.Readings() {
		f := r.Feature
		if f.ProjectOnly && p.Project == nil {
			continue
		}
		if !r.Value.Known {
			unobserved = append(unobserved, f.Title)
			continue
		}
		habit := &habitView{
			ID: f.ID, Title: render.Capital(f.Title), Value: render.Value(f, r.Value), Against: render.Capital(render.Against(r)), About: prose(f.About),
			Majority: majorities[f], Family: family(f), Secondary: f.Secondary, Places: view.Places.Lists[f.ID],
		}
		var s stops
		if r.Ranked() {
			// The chart shows what is ranked, so the figure beside it must too.
			habit.Value, habit.Standing = render.Input(f, r.Input), render.Rank(r)
			habit.Unusual = unusual(r)
			view.Peers, s = r.Peers, newStops(f, r.Cohort)
		}
		if s != nil {
			shares := s.shares(r.Cohort)
			habit.Histogram, habit.OwnX = newHistogram(f, s, bars(shares, slices.Max(shares), up)), percent(s.place(r.Input))
		}
		if m := p.TraitModel(); p.Traits != nil {
			_, read := p.Effect(f, r.Input)
			if habit.Unread = m.Additive() && !read; !habit.Unread {
				e := newEffect(p, r, s)
				view.Effects[f.ID], habit.LastStop = e, len(e.Points)-1
				view.Sliders = view.Sliders || habit.LastStop > 0
			}
		}
		view.Topics = underTopic(view.Topics, f, habit)
	}
	view.Unobserved = strings.Join(unobserved, ", ")
}

func unusual(r profile.Reading) string {
	if share, high := r.Beyond(); share >= 0.9 { // the key says so
		return render.Side(r.Feature, high)
	}
	return ""
}

func family(f *measure.Feature) string {
	for _, other := range style.Features {
		if f.Statistic.Kind != "" && other.Statistic.Kind != "" && other.Statistic.Of == f.Statistic.Of {
			return other.ID
		}
	}
	return f.ID
}

// steadyHabits gives the sentence on each steady habit, by the feature that measures it.
func steadyHabits(p *profile.Profile) map[*measure.Feature]string {
	sentences := map[*measure.Feature]string{}
	for _, habit := range p.Majorities {
		if habit.Steady() {
			sentences[habit.Habit.Feature] = render.Habit(p, habit)
		}
	}
	return sentences
}

// newEffect asks the model about each stop. The code's own value is a stop too, so a slider can come back to it.
func newEffect(p *profile.Profile, r profile.Reading, s stops) *effect {
	f := r.Feature
	e := &effect{Title: f.Title, Labels: []string{}, Places: []float64{}}
	add := func(points model.PerTarget[float64]) {
		rounded := make([]int, len(points)) // whole numbers are shorter, and quicker to write
		for t := range points {
			rounded[t] = int(math.Round(1e4 * points[t].Value))
		}
		e.Points = append(e.Points, rounded)
	}
	if !p.TraitModel().Additive() || s == nil {
		add(p.Points(f))
		return e
	}
	inputs := slices.Clone(s)
	own, onStop := slices.BinarySearch(inputs, r.Input)
	if !onStop {
		inputs = slices.Insert(inputs, own, r.Input)
	}
	e.Own = own
	for _, input := range inputs {
		points, _ := p.Effect(f, input)
		add(points)
		e.Labels = append(e.Labels, render.Input(f, input))
		e.Places = append(e.Places, s.place(input))
	}
	return e
}
