package eval

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/learn"
)

const (
	resamples = 2000
	// reportedDigits drops the rounding noise that would tell equal figures apart.
	reportedDigits = 9
)

// guess is one held-out estimate, beside the truth and the training average.
type guess struct {
	scores, truth, average, margin model.Scores
	weight                         float64
}

// sums are all that one trait's figures need. They add up, so a bootstrap costs no refit.
type sums struct {
	weight, covered         float64
	squares, averageSquares float64 // of the model's errors and the average's
	x, y, xx, yy, xy        float64 // of estimates and true scores
}

type tally model.PerTrait[sums]

func (t *tally) add(g guess) {
	for trait := range t {
		s, x, y, w := &t[trait], g.scores[trait], g.truth[trait], g.weight
		one := sums{
			weight: w, squares: w * square(x-y), averageSquares: w * square(g.average[trait]-y),
			x: w * x, y: w * y, xx: w * x * x, yy: w * y * y, xy: w * x * y,
		}
		if math.Abs(x-y) <= g.margin[trait] {
			one.covered = w
		}
		s.merge(&one)
	}
}

func (t *tally) merge(other *tally) {
	for trait := range t {
		t[trait].merge(&other[trait])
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

func (t *tally) meanRatio() float64 {
	mean := 0.0
	for trait := range t {
		mean += t[trait].ratio() / float64(len(t))
	}
	return mean
}

// accuracy gives the figures with 95% pairs-bootstrap intervals, or nil if nothing was estimated.
// Whole authors are resampled, as one person's programs and repeats are not independent.
func accuracy(authors []tally, random *rand.Rand) *model.Accuracy {
	authors = slices.DeleteFunc(authors, func(t tally) bool { return t[0].weight == 0 })
	if len(authors) == 0 {
		return nil
	}
	var all tally
	for i := range authors {
		all.merge(&authors[i])
	}
	resampled := make([]tally, resamples)
	for r := range resampled {
		for range authors {
			resampled[r].merge(&authors[random.IntN(len(authors))])
		}
	}
	estimate := func(figure func(*tally) float64) (float64, model.Interval) {
		values := make([]float64, resamples)
		for r := range values {
			values[r] = figure(&resampled[r])
		}
		slices.Sort(values)
		return round(figure(&all)), model.Interval{round(learn.Quantile(values, 0.025)), round(learn.Quantile(values, 0.975))}
	}
	a := new(model.Accuracy)
	a.Ratio, a.RatioInterval = estimate((*tally).meanRatio)
	for trait := range a.Traits {
		f, s := &a.Traits[trait], all[trait]
		f.RMSE, f.RMSEInterval = estimate(func(t *tally) float64 { return t[trait].rmse() })
		f.Ratio, f.RatioInterval = estimate(func(t *tally) float64 { return t[trait].ratio() })
		f.PCC, f.PCCInterval = estimate(func(t *tally) float64 { return t[trait].pcc() })
		f.BaselineRMSE, f.Coverage = round(math.Sqrt(s.averageSquares/s.weight)), round(s.covered/s.weight)
		a.Coverage += f.Coverage / float64(len(a.Traits))
	}
	a.Coverage = round(a.Coverage)
	return a
}

func square(x float64) float64 { return x * x }

func round(value float64) float64 { return learn.Round(value, reportedDigits) }

// Permutation holds p-values: the share of label shuffles, the true order among them, on which the recipe
// did at least as well against the average as it did on the true labels.
type Permutation struct {
	Shuffles int          `json:"shuffles"`
	P        float64      `json:"p"` // for the mean ratio over the traits
	Traits   model.Scores `json:"traits"`
}

func permutationTest(folds []foldResult) *Permutation {
	runs := make([]tally, len(folds[0].byLabels))
	if len(runs) == 1 {
		return nil
	}
	for _, fold := range folds {
		for l := range runs {
			runs[l].merge(&fold.byLabels[l])
		}
	}
	p := func(figure func(*tally) float64) float64 {
		asGood := 0
		for l := range runs {
			if round(figure(&runs[l])) <= round(figure(&runs[0])) {
				asGood++
			}
		}
		return float64(asGood) / float64(len(runs))
	}
	test := &Permutation{Shuffles: len(runs) - 1, P: p((*tally).meanRatio)}
	for trait := range test.Traits {
		test.Traits[trait] = p(func(t *tally) float64 { return t[trait].ratio() })
	}
	return test
}

// Importance is a column's share of what a trait's models rely on, averaged over the folds.
type Importance struct {
	learn.Column
	Share float64 `json:"share"`
}

func meanImportances(folds []foldResult, most int) *model.PerTrait[[]Importance] {
	if folds[0].importances == nil {
		return nil
	}
	ranked := new(model.PerTrait[[]Importance])
	for t := range ranked {
		shares := map[learn.Column]float64{}
		for _, fold := range folds {
			for column, share := range fold.importances[t] {
				shares[column] += share / float64(len(folds))
			}
		}
		columns := slices.SortedFunc(maps.Keys(shares), func(a, b learn.Column) int {
			return cmp.Or(cmp.Compare(shares[b], shares[a]), strings.Compare(a.Feature, b.Feature))
		})
		ranked[t] = []Importance{}
		for _, column := range columns[:min(most, len(columns))] {
			ranked[t] = append(ranked[t], Importance{column, round(shares[column])})
		}
	}
	return ranked
}
