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

// miss is the error on one held-out estimate. An author's misses weigh 1 together.
type miss struct {
	size   model.Scores
	weight float64
}

// Margins gives half the width of each trait's range, from the fold's own authors alone. Bayesian ridge has a
// predictive interval. Other recipes hold out authors in turn, and refit the learner on the fold's columns.
// Without oneFile, the margin for one file is that for all code.
func (f *Fold) Margins(labels []model.Scores, oneFile bool, random *rand.Rand) model.ByAmount[model.Scores] {
	if f.recipe.Learner == bayesianRidge && f.recipe.Approach == model.AuthorBased && !f.recipe.Classes {
		margin := model.Scores(predictiveMargins(f.design, traitTargets(f.design, labels)))
		for t := range margin {
			margin[t] = max(margin[t], leastMargin)
		}
		return model.ByAmount[model.Scores]{AllCode: margin, OneFile: margin}
	}
	var misses model.ByAmount[[]miss]
	authors := f.design.distinctAuthors()
	for inner := range min(innerFolds, len(authors)) {
		subset, _, held := f.design.split(func(author int) bool {
			at, _ := slices.BinarySearch(authors, author)
			return at%innerFolds == inner
		})
		fitted := f.fitOn(subset, labels, random)
		for len(held) > 0 {
			author, probe := f.design.authors[held[0]], Probe{}
			for ; len(held) > 0 && f.design.authors[held[0]] == author; held = held[1:] {
				probe = append(probe, f.design.ownQuery(held[0]))
			}
			misses.AllCode = fitted.addMisses(misses.AllCode, []Probe{probe}, labels[author])
			if oneFile {
				misses.OneFile = fitted.addMisses(misses.OneFile, f.Files(author), labels[author])
			}
		}
	}
	if len(misses.OneFile) == 0 {
		misses.OneFile = misses.AllCode
	}
	return model.ByAmount[model.Scores]{AllCode: marginOf(misses.AllCode), OneFile: marginOf(misses.OneFile)}
}

func (f *Fitted) addMisses(misses []miss, probes []Probe, truth model.Scores) []miss {
	for _, probe := range probes {
		m := miss{size: f.Predict(probe), weight: 1 / float64(len(probes))}
		for t := range m.size {
			m.size[t] = math.Abs(m.size[t] - truth[t])
		}
		misses = append(misses, m)
	}
	return misses
}

// marginOf gives the size that the misses of RangeLevel of the authors stay within, counting the next author too.
func marginOf(misses []miss) (margin model.Scores) {
	authors := 0.0
	for _, m := range misses {
		authors += m.weight
	}
	for t := range margin {
		slices.SortStableFunc(misses, func(a, b miss) int { return cmp.Compare(a.size[t], b.size[t]) })
		wanted := model.RangeLevel * (authors + 1)
		for _, m := range misses {
			margin[t] = max(m.size[t], leastMargin)
			if wanted -= m.weight; wanted < 1e-9 {
				break
			}
		}
	}
	return margin
}
