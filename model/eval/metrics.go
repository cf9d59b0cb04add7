package eval

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/model/internal/numeric"
	"github.com/traitlens/traitlens/model/learn"
)

const (
	resamples = 2000
	// reportedDigits drops the rounding noise that would tell equal figures apart.
	reportedDigits = 9
)

// prediction is one held-out estimate of each target, beside the truth and the training average.
type prediction struct {
	scores, truth, average []float64
	margin                 []float64 // nil where coverage is not measured
	weight                 float64
}

// sums are one target's sufficient statistics. They add up, so a bootstrap costs no refit.
type sums struct {
	weight, covered         float64
	squares, averageSquares float64 // of the model's errors and the average's
	x, y, xx, yy, xy        float64 // of estimates and true scores
}

// totals has sums for each target.
type totals []sums

func newTotals(n, targets int) []totals {
	all := make([]totals, n)
	for i := range all {
		all[i] = make(totals, targets)
	}
	return all
}

func (all totals) add(p prediction) {
	for t := range all {
		x, y, w := p.scores[t], p.truth[t], p.weight
		one := sums{
			weight: w, squares: w * square(x-y), averageSquares: w * square(p.average[t]-y),
			x: w * x, y: w * y, xx: w * x * x, yy: w * y * y, xy: w * x * y,
		}
		if p.margin != nil && math.Abs(x-y) <= p.margin[t] {
			one.covered = w
		}
		all[t].merge(&one)
	}
}

func (all totals) merge(other totals) {
	for t := range other {
		all[t].merge(&other[t])
	}
}

func (s *sums) merge(o *sums) {
	s.weight, s.covered = s.weight+o.weight, s.covered+o.covered
	s.squares, s.averageSquares = s.squares+o.squares, s.averageSquares+o.averageSquares
	s.x, s.y, s.xx, s.yy, s.xy = s.x+o.x, s.y+o.y, s.xx+o.xx, s.yy+o.yy, s.xy+o.xy
}

func (s *sums) rmse() float64 { return math.Sqrt(s.squares / s.weight) }

func (s *sums) ratio() float64 {
	if s.averageSquares < 1e-20 {
		return 1
	}
	return math.Sqrt(s.squares / s.averageSquares)
}

// pcc is Pearson's r, or 0 where one side does not vary.
func (s *sums) pcc() float64 {
	xx, yy := s.xx-s.x*s.x/s.weight, s.yy-s.y*s.y/s.weight
	if xx <= 1e-12*s.xx || yy <= 1e-12*s.yy {
		return 0
	}
	return (s.xy - s.x*s.y/s.weight) / math.Sqrt(xx*yy)
}

func (all totals) meanRatio() float64 {
	mean := 0.0
	for t := range all {
		mean += all[t].ratio() / float64(len(all))
	}
	return mean
}

// accuracy gives the figures with 95% pairs-bootstrap intervals, or nil if nothing was estimated.
// Whole authors are resampled, as one person's programs and repeats are not independent.
func accuracy(targets []string, authors []totals, random *rand.Rand) *model.Accuracy {
	authors = slices.DeleteFunc(authors, func(author totals) bool { return author[0].weight == 0 })
	if len(authors) == 0 {
		return nil
	}
	all, resampled := make(totals, len(targets)), newTotals(resamples, len(targets))
	for _, author := range authors {
		all.merge(author)
	}
	for r := range resampled {
		for range authors {
			resampled[r].merge(authors[random.IntN(len(authors))])
		}
	}
	estimate := func(figure func(totals) float64) (float64, model.Interval) {
		values := make(cohort.Quantiles, resamples)
		for r := range values {
			values[r] = figure(resampled[r])
		}
		slices.Sort(values)
		return round(figure(all)), model.Interval{round(values.At(0.025)), round(values.At(0.975))}
	}
	a := new(model.Accuracy)
	a.Ratio, a.RatioInterval = estimate(totals.meanRatio)
	a.Targets = model.NewPerTarget(targets, func(t int) (f model.Figures) {
		f.RMSE, f.RMSEInterval = estimate(func(s totals) float64 { return s[t].rmse() })
		f.Ratio, f.RatioInterval = estimate(func(s totals) float64 { return s[t].ratio() })
		f.PCC, f.PCCInterval = estimate(func(s totals) float64 { return s[t].pcc() })
		f.BaselineRMSE, f.Coverage = round(math.Sqrt(all[t].averageSquares/all[t].weight)), round(all[t].covered/all[t].weight)
		a.Coverage += f.Coverage / float64(len(targets))
		return f
	})
	a.Coverage = round(a.Coverage)
	return a
}

func square(x float64) float64 { return x * x }

func round(value float64) float64 { return numeric.Round(value, reportedDigits) }

// Permutation holds p-values: the share of label shuffles, the true order among them, on which the recipe
// did at least as well against the average as it did on the true labels.
type Permutation struct {
	Shuffles int                      `json:"shuffles"`
	P        float64                  `json:"p"` // for the mean ratio over the targets
	Targets  model.PerTarget[float64] `json:"traits"`
}

func permutationTest(targets []string, folds []foldResult) *Permutation {
	runs := newTotals(len(folds[0].byLabels), len(targets))
	if len(runs) == 1 {
		return nil
	}
	for _, fold := range folds {
		for l := range runs {
			runs[l].merge(fold.byLabels[l])
		}
	}
	p := func(figure func(totals) float64) float64 {
		asGood := 0
		for l := range runs {
			if round(figure(runs[l])) <= round(figure(runs[0])) {
				asGood++
			}
		}
		return float64(asGood) / float64(len(runs))
	}
	byTarget := model.NewPerTarget(targets, func(t int) float64 { return p(func(s totals) float64 { return s[t].ratio() }) })
	return &Permutation{Shuffles: len(runs) - 1, P: p(totals.meanRatio), Targets: byTarget}
}

// Importance is a column's share of what a target's models rely on, averaged over the folds.
type Importance struct {
	learn.Column
	Share float64 `json:"share"`
}

func meanImportances(targets []string, folds []foldResult, most int) model.PerTarget[[]Importance] {
	if folds[0].importances == nil {
		return nil
	}
	return model.NewPerTarget(targets, func(t int) []Importance {
		shares := map[learn.Column]float64{}
		for _, fold := range folds {
			for column, share := range fold.importances[t] {
				shares[column] += share / float64(len(folds))
			}
		}
		columns := slices.SortedFunc(maps.Keys(shares), func(a, b learn.Column) int {
			return cmp.Or(cmp.Compare(shares[b], shares[a]), strings.Compare(a.Feature, b.Feature))
		})
		ranked := []Importance{}
		for _, column := range columns[:min(most, len(columns))] {
			ranked = append(ranked, Importance{column, round(shares[column])})
		}
		return ranked
	})
}
