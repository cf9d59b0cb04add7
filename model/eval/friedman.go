package eval

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// Significance is the level of the critical difference.
const Significance = 0.05

// Comparison is Friedman's test across recipes with Nemenyi's post-hoc test, in the forms of the STAC platform,
// which Biel, Kuta and Kitowski used. Each target is one data set. Folds are not, as they share their training authors.
type Comparison struct {
	Ranking []Rank `json:"ranking"` // best first
	// ChiSquared is Friedman's statistic, with no correction for ties.
	ChiSquared float64 `json:"chi_squared"`
	// F is Iman and Davenport's statistic, and P its p-value. Where every data set ranks the recipes alike,
	// F would divide by zero: it is then nil, and P is the exact chance of such agreement.
	F       *float64   `json:"f"`
	Degrees [2]float64 `json:"degrees_of_freedom"`
	P       float64    `json:"p"`
	// CriticalDifference is how far apart two mean ranks must lie to differ.
	CriticalDifference float64 `json:"critical_difference"`
	Pairs              []Pair  `json:"pairs"`
}

// Rank is where a recipe stands.
type Rank struct {
	Recipe   string  `json:"recipe"`
	RMSE     float64 `json:"rmse"`      // averaged over targets and folds; it orders the ranking
	MeanRank float64 `json:"mean_rank"` // over the targets
}

// Pair is Nemenyi's p-value for two recipes, with Bonferroni's correction for the number of pairs.
type Pair struct {
	Recipes [2]string `json:"recipes"`
	P       float64   `json:"p"`
}

// Compare tests whether recipes differ. It gives nil for fewer than two.
func Compare(results []Result) *Comparison {
	if len(results) < 2 {
		return nil
	}
	k, n := float64(len(results)), float64(len(results[0].FoldRMSE))
	c := new(Comparison)
	squares := 0.0 // of the rank sums about their mean; exact, as ranks are halves
	for _, r := range results {
		rankSum, rmseSum := 0.0, 0.0
		for t, rmse := range r.FoldRMSE {
			rankSum, rmseSum = rankSum+0.5, rmseSum+rmse.Value
			for _, other := range results {
				rankSum += float64(1+cmp.Compare(round(rmse.Value), round(other.FoldRMSE[t].Value))) / 2
			}
		}
		squares += square(rankSum - n*(k+1)/2)
		c.Ranking = append(c.Ranking, Rank{r.Recipe, round(rmseSum / n), rankSum / n})
	}
	slices.SortStableFunc(c.Ranking, func(a, b Rank) int { return cmp.Compare(a.RMSE, b.RMSE) })

	c.ChiSquared, c.Degrees = 12*squares/(n*k*(k+1)), [2]float64{k - 1, (k - 1) * (n - 1)}
	if disagreement := n*(k-1) - c.ChiSquared; disagreement > 0 {
		c.F = new((n - 1) * c.ChiSquared / disagreement)
		c.P = distuv.F{D1: c.Degrees[0], D2: c.Degrees[1]}.Survival(*c.F)
	} else {
		c.P = math.Pow(math.Gamma(k+1), 1-n)
	}

	standardError, pairs := math.Sqrt(k*(k+1)/(6*n)), k*(k-1)/2
	c.CriticalDifference = standardError * distuv.UnitNormal.Quantile(1-Significance/(2*pairs))
	for i, a := range c.Ranking {
		for _, b := range c.Ranking[i+1:] {
			p := 2 * distuv.UnitNormal.Survival(math.Abs(a.MeanRank-b.MeanRank)/standardError)
			c.Pairs = append(c.Pairs, Pair{[2]string{a.Recipe, b.Recipe}, round(min(1, pairs*p))})
		}
	}
	return c
}
