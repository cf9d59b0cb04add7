package page

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/class"
	"github.com/traitlens/traitlens/server/internal/render"
)

// effectsView is a dependence plot for each input of the readability model.
type effectsView struct {
	Submissions int
	Levels      []gridLine // of the effect, the same in every chart
	Charts      []effectChart
	Skill       string
}

type effectChart struct {
	ID, Title, About, Gist, Advice string
	Ticks                          []gridLine
	Dots                           []effectDot
	deviation                      float64
}

type gridLine struct {
	At, Label string
	Zero      bool
}

type effectDot struct{ X, Y, Title string }

// newEffectsView gives nil for a class without a method.
func newEffectsView(s *class.Summary) *effectsView {
	inputs := s.Effects()
	if len(inputs[0]) == 0 {
		return nil
	}
	low, high := 0.0, 0.0
	for _, effect := range slices.Concat(inputs...) {
		low, high = min(low, effect.Points), max(high, effect.Points)
	}
	y, levels := roundScale(low, high)
	y.From, y.To = y.To, y.From // a screen counts downwards
	view := &effectsView{Submissions: len(inputs[0]), Skill: render.ReadabilitySkill(model.DefaultReadability())}
	for _, level := range levels {
		view.Levels = append(view.Levels, gridLine{y.at(level), render.FinePoints(level), level == 0})
	}
	for _, effects := range inputs {
		view.Charts = append(view.Charts, newEffectChart(effects, y))
	}
	slices.SortStableFunc(view.Charts, func(a, b effectChart) int { return cmp.Compare(b.deviation, a.deviation) })
	return view
}

// newEffectChart takes the effects in the order of their amounts.
func newEffectChart(effects []profile.MeanEffect, y scale) effectChart {
	input := effects[0].Input
	chart := effectChart{ID: input.ID, Title: render.Capital(input.Title), About: render.Capital(input.About), Advice: "To improve: " + input.Advice}
	x, ticks := roundScale(0, effects[len(effects)-1].Amount)
	for _, at := range ticks {
		chart.Ticks = append(chart.Ticks, gridLine{At: x.at(at), Label: render.Short(at, 3)})
	}
	points := make([]float64, len(effects))
	for i, effect := range effects {
		points[i] = effect.Points
		chart.Dots = append(chart.Dots, effectDot{x.at(effect.Amount), y.at(effect.Points), render.Short(effect.Amount, 3) + " → " + render.FinePoints(effect.Points)})
	}
	chart.Gist = "Its effect runs from " + render.FinePoints(slices.Min(points)) + " to " + render.FinePoints(slices.Max(points)) + " in this class."
	chart.deviation = stat.PopStdDev(points, nil)
	return chart
}

// roundScale spans low to high in a few round steps, and gives the values between them.
func roundScale(low, high float64) (s scale, values []float64) {
	const aboutSteps, leastSpan = 6, 0.05
	high = max(high, low+leastSpan)
	step := roundStep((high - low) / aboutSteps)
	for i := math.Floor(low / step); i <= math.Ceil(high/step); i++ {
		values = append(values, i*step)
	}
	return scale{values[0], values[len(values)-1]}, values
}
