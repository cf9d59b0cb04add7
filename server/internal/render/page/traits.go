package page

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

// estimatesView is a bar for each trait, with a waterfall for each.
type estimatesView struct {
	Scale                    scale
	Ticks                    []tick
	Bars                     []traitBar
	Waterfalls               []waterfall
	Level                    string
	Ranges, Skill, NotACause string
}

type tick struct{ X, Label string }

func newEstimatesView(p *profile.Profile) *estimatesView {
	view := &estimatesView{
		Scale: traitScale(p.TraitModel()), Level: render.Percent(model.RangeLevel),
		Ranges: render.Ranges(p), Skill: render.Skill(p), NotACause: render.NotACause,
	}
	view.Ticks = ticks(view.Scale)
	for _, e := range p.Traits {
		bar := newTraitBar(e, view.Scale)
		view.Bars = append(view.Bars, bar)
		view.Waterfalls = append(view.Waterfalls, newWaterfall(p, bar))
	}
	return view
}

func traitScale(m *model.Model) scale { return scale{m.Scale[0], m.Scale[1]} }

func ticks(s scale) (all []tick) {
	const most = 6
	step := roundStep((s.To - s.From) / most)
	for i := range most + 1 {
		if value := (math.Ceil(s.From/step-slack) + float64(i)) * step; value <= s.To+slack {
			all = append(all, tick{s.at(value), strconv.FormatFloat(value, 'g', 6, 64)})
		}
	}
	return all
}

// traitBar is an estimate on the traits' scale.
type traitBar struct {
	model.Estimate

	ID, Title, Alias, Name         string
	Difference, Margin             string
	LowText, HighText              string
	Range                          extent
	AverageX, ScoreX, HighX, FromX string // FromX is the score before a change
}

func newTraitBar(e model.Estimate, s scale) traitBar {
	low, high := render.RangeEnds(e)
	title := render.TraitName(e.Target)
	return traitBar{
		Estimate: e, ID: e.Target, Title: title, Name: strings.ToLower(title),
		Alias:      render.TraitAlias(e.Target),
		Difference: render.Points(e.Score - e.Average), Margin: render.Margin(e),
		LowText: low, HighText: high,
		Range: s.between(e.Low, e.High), AverageX: s.at(e.Average), ScoreX: s.at(e.Score), FromX: s.at(e.Score), HighX: s.at(e.High),
	}
}

// waterfall leads from a trait's baseline through its largest contributions, and then all the rest, to its score.
// Its figures are distances from the cohort's average, as the trait's is, and add up as they are shown.
type waterfall struct {
	traitBar
	Scale                     scale
	AverageText               string
	Start, StartText, EndText string
	StartX, EndX              string
	Steps                     []step
}

type step struct {
	Key    string // of its button
	ID     string // the feature's; empty for an n-gram
	Rest   bool
	Label  string
	Points float64

	Text, Side string
	Bar        extent
	EndX       string
}

const namedSteps = 7

func newWaterfall(p *profile.Profile, bar traitBar) waterfall {
	start, end := hundredths(bar.Baseline-bar.Average), hundredths(bar.Score-bar.Average)
	w := waterfall{
		traitBar: bar, AverageText: render.Fixed(bar.Average, 0),
		Start: "Model's baseline", StartText: render.FinePoints(start), EndText: render.FinePoints(end),
	}
	if start == 0 {
		w.Start = "Cohort's average"
	}
	largest := bar.Top(namedSteps)
	slices.SortStableFunc(largest, func(a, b model.Contribution) int { return cmp.Compare(b.Points, a.Points) })
	path, rest := []float64{bar.Baseline}, end-start
	for i, c := range largest {
		s := step{Label: render.Label(p, c), Points: c.Points}
		if !c.NGram {
			s.ID, s.Key = c.Feature, bar.ID+"-"+c.Feature
		}
		w.Steps = append(w.Steps, s)
		path, rest = append(path, path[i]+c.Points), rest-hundredths(c.Points)
	}
	w.Steps = append(w.Steps, step{Rest: true, Label: "all other features", Points: rest})
	path = append(path, bar.Score)

	// The margin gives a slider some room before the chart has to rescale.
	low, high := slices.Min(path), slices.Max(path)
	margin := max((high-low)/8, 0.05)
	w.Scale = scale{low - margin, high + margin}
	w.StartX, w.EndX = w.Scale.at(bar.Baseline), w.Scale.at(bar.Score)
	for i := range w.Steps {
		s := &w.Steps[i]
		s.Text, s.Side, s.Bar, s.EndX = render.FinePoints(s.Points), side(s.Points), w.Scale.between(path[i], path[i+1]), w.Scale.at(path[i+1])
	}
	return w
}

func hundredths(points float64) float64 { return math.Round(100*points) / 100 }

// side is the class that colours points. What rounds to nothing has none.
func side(points float64) string {
	switch {
	case points >= 0.005:
		return "more"
	case points <= -0.005:
		return "less"
	}
	return ""
}
