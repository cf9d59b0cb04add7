package eval

import (
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/learn"
)

// TrainReadability fits the model to all the sets. Its skill comes from holding out each in turn, if there are several.
func TrainReadability(inputs []learn.SignedInput, sets []learn.RatedSet) *model.Readability {
	fit := func(sets []learn.RatedSet) *model.Readability {
		m := &model.Readability{Format: model.Format, Target: model.ReadabilityTarget}
		m.Baseline, m.Terms = learn.FitSigned(inputs, sets)
		return m
	}
	m := fit(sets)
	for i := 0; i < len(sets) && len(sets) > 1; i++ {
		m.Skill = append(m.Skill, HoldOut(fit(slices.Concat(sets[:i], sets[i+1:])), sets[i]))
	}
	return m
}

// HoldOut tests a model on a set that it was not trained on.
func HoldOut(m *model.Readability, set learn.RatedSet) model.HeldOut {
	scores := make([]float64, len(set.Ratings))
	for snippet := range scores {
		scores[snippet] = m.Score(func(term int) float64 { return set.Inputs[term][snippet] })
	}
	return model.HeldOut{
		Set: set.Name, Snippets: len(scores),
		Model: spearman(scores, set.Ratings), Posnett: spearman(set.Posnett, set.Ratings), Volume: 0 - spearman(set.Volume, set.Ratings),
	}
}

// spearman is 0 where one side never varies.
func spearman(x, y []float64) float64 {
	if slices.Min(x) == slices.Max(x) || slices.Min(y) == slices.Max(y) {
		return 0
	}
	return round(stat.Correlation(midranks(x), midranks(y), nil))
}

func midranks(values []float64) []float64 {
	sorted, ranks := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, value := range values {
		end := sort.Search(len(sorted), func(j int) bool { return sorted[j] > value })
		ranks[i] = float64(sort.SearchFloat64s(sorted, value)+end) / 2
	}
	return ranks
}
