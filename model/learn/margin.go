package learn

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/traitlens/traitlens/model"
)

const (
	// innerFolds is how many ways a fold's own authors are split to see its errors.
	innerFolds = 3
	// leastMargin keeps a range open where every held-out score was hit exactly.
	leastMargin = 1e-6
)

// residual is each target's absolute error on one held-out estimate. An author's residuals weigh 1 together.
type residual struct {
	size   []float64
	weight float64
}

// Margins gives half the width of each target's range, from the fold's own authors alone. Bayesian ridge has a
// predictive interval. Other recipes hold out authors in turn, and refit the learner on the fold's columns.
// Without oneFile, the margin for one file is that for all code.
func (f *Fold) Margins(labels Labels, oneFile bool, random *rand.Rand) model.ByAmount[[]float64] {
	if f.recipe.Learner == bayesianRidge && f.recipe.Approach == model.AuthorBased && !f.recipe.Classes {
		margin := predictiveMargins(f.design, labels.Pick(f.design.authors).columns())
		for t := range margin {
			margin[t] = max(margin[t], leastMargin)
		}
		return model.ByAmount[[]float64]{AllCode: margin, OneFile: margin}
	}
	var residuals model.ByAmount[[]residual]
	authors := f.design.distinctAuthors()
	for inner := range min(innerFolds, len(authors)) {
		subset, _, held := f.design.split(func(author int) bool {
			at, _ := slices.BinarySearch(authors, author)
			return at%innerFolds == inner
		})
		fitted := f.fitOn(subset, labels, random)
		for len(held) > 0 {
			author, code := f.design.authors[held[0]], Encoded{}
			for ; len(held) > 0 && f.design.authors[held[0]] == author; held = held[1:] {
				code = append(code, f.design.ownQuery(held[0]))
			}
			residuals.AllCode = fitted.addResiduals(residuals.AllCode, []Encoded{code}, labels.Scores[author])
			if oneFile {
				residuals.OneFile = fitted.addResiduals(residuals.OneFile, f.Files(author), labels.Scores[author])
			}
		}
	}
	if len(residuals.OneFile) == 0 {
		residuals.OneFile = residuals.AllCode
	}
	return model.ByAmount[[]float64]{AllCode: marginOf(residuals.AllCode), OneFile: marginOf(residuals.OneFile)}
}

func (f *Fitted) addResiduals(residuals []residual, estimated []Encoded, truth []float64) []residual {
	for _, code := range estimated {
		m := residual{size: f.Predict(code), weight: 1 / float64(len(estimated))}
		for t := range m.size {
			m.size[t] = math.Abs(m.size[t] - truth[t])
		}
		residuals = append(residuals, m)
	}
	return residuals
}

// marginOf gives the RangeLevel quantile of the residuals, as in conformal prediction: the next author counts too.
func marginOf(residuals []residual) []float64 {
	margin := make([]float64, len(residuals[0].size))
	authors := 0.0
	for _, m := range residuals {
		authors += m.weight
	}
	for t := range margin {
		slices.SortStableFunc(residuals, func(a, b residual) int { return cmp.Compare(a.size[t], b.size[t]) })
		wanted := model.RangeLevel * (authors + 1)
		for _, m := range residuals {
			margin[t] = max(m.size[t], leastMargin)
			if wanted -= m.weight; wanted < 1e-9 {
				break
			}
		}
	}
	return margin
}
