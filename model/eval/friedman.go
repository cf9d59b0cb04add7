package eval

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/traitlens/traitlens/model"
)

// Significance is the level of the critical difference.
const Significance = 0.05

// Comparison is Friedman's test across recipes with Nemenyi's post-hoc test. As in Biel, Kuta and Kitowski,
// each trait is one data set. Folds are not, as they share their training authors.
type Comparison struct {
	Ranking []Rank `json:"ranking"` // best first
	// ChiSquared is Friedman's statistic, corrected for ties, and P its p-value.
	ChiSquared float64 `json:"chi_squared"`
	P          float64 `json:"p"`
	// CriticalDifference is how far apart two mean ranks must lie to differ.
	CriticalDifference float64 `json:"critical_difference"`
	Pairs              []Pair  `json:"pairs"`
}

// Rank is where a recipe stands.
type Rank struct {
	Recipe   string  `json:"recipe"`
	RMSE     float64 `json:"rmse"`      // averaged over traits and folds; it orders the ranking
	MeanRank float64 `json:"mean_rank"` // over the traits
}

// Pair is Nemenyi's p-value for two recipes.
type Pair struct {
	Recipes [2]string `json:"recipes"`
	P       float64   `json:"p"`
}

// Compare tests whether recipes differ. It gives nil for fewer than two.
func Compare(results []Result) *Comparison {
	if len(results) < 2 {
		return nil
	}
	k, blocks := float64(len(results)), float64(len(model.Traits))
	c := &Comparison{P: 1}
	var between, within float64 // sums of squared ranks about the middle one
	for _, r := range results {
		rankSum := 0.0
		for t, rmse := range r.FoldRMSE {
			rank := 0.5
			for _, other := range results {
				rank += float64(1+cmp.Compare(round(rmse), round(other.FoldRMSE[t]))) / 2
			}
			rankSum += rank
			within += square(rank - (k+1)/2)
		}
		between += square(rankSum - blocks*(k+1)/2)
		c.Ranking = append(c.Ranking, Rank{r.Recipe, round(stat.Mean(r.FoldRMSE[:], nil)), rankSum / blocks})
	}
	slices.SortStableFunc(c.Ranking, func(a, b Rank) int { return cmp.Compare(a.RMSE, b.RMSE) })
	if within > 0 {
		c.ChiSquared = (k - 1) * between / within
		c.P = distuv.ChiSquared{K: k - 1}.Survival(c.ChiSquared)
	}
	standardError := math.Sqrt(k * (k + 1) / (12 * blocks))
	c.CriticalDifference = standardError * criticalRange(k)
	for i, a := range c.Ranking {
		for _, b := range c.Ranking[i+1:] {
			p := rangeSurvival(math.Abs(a.MeanRank-b.MeanRank)/standardError, k)
			c.Pairs = append(c.Pairs, Pair{[2]string{a.Recipe, b.Recipe}, round(p)})
		}
	}
	return c
}

// rangeSurvival is the chance that k standard normal values span more than q:
// the studentized range with infinite degrees of freedom.
func rangeSurvival(q, k float64) float64 {
	normal := distuv.UnitNormal
	within := quad.Fixed(func(z float64) float64 {
		return k * normal.Prob(z) * math.Pow(normal.CDF(z+q)-normal.CDF(z), k-1)
	}, -9, 9, 200, nil, 0)
	return max(0, 1-within)
}

func criticalRange(k float64) float64 {
	low, high := 0.0, 20.0
	for high-low > 1e-10 {
		if middle := (low + high) / 2; rangeSurvival(middle, k) > Significance {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}
