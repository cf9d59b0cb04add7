package eval

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/internal/modeltest"
)

func byTrait(values ...float64) model.PerTarget[float64] {
	return model.NewPerTarget(model.Traits, func(t int) float64 { return values[t] })
}

func TestStatisticsAgreeWithSciPy(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var job struct {
		Scores, Truth, Average []float64
		Tables                 [][][5]float64
	}
	predictionOf := func(scored, truth int) prediction {
		return prediction{scores: []float64{job.Scores[scored]}, truth: []float64{job.Truth[truth]}, average: []float64{job.Average[truth]}, weight: 1}
	}
	authors := newTotals(49, 1)
	for i := range authors {
		truth := 50 + 8*random.NormFloat64()
		job.Truth, job.Scores = append(job.Truth, truth), append(job.Scores, 40+truth/5+3*random.NormFloat64())
		job.Average = append(job.Average, 50+random.Float64())
		authors[i].add(predictionOf(i, i))
	}
	for _, recipes := range []int{3, 11} {
		table := make([][5]float64, recipes)
		for r := range table {
			for trait := range table[r] {
				table[r][trait] = math.Round(8 + float64(r)/2 + random.NormFloat64()) // whole numbers, so there are ties
			}
		}
		job.Tables = append(job.Tables, table)
	}
	var want struct {
		RMSE, Ratio, PCC []float64
		P                float64
		Comparisons      []struct {
			Friedman, Ranks []float64
			Pairs           [][]float64
		}
	}
	modeltest.Python(t, "testdata/significance.py", job, &want)

	f := accuracy(model.Traits[:1], authors, random).Targets[0].Value
	modeltest.Near(t, "RMSE, ratio and r", 1e-7, []float64{f.RMSE, f.Ratio, f.PCC}, []float64{want.RMSE[0], want.Ratio[0], want.PCC[0]})
	for _, pair := range [][2][]float64{{f.RMSEInterval[:], want.RMSE[1:]}, {f.RatioInterval[:], want.Ratio[1:]}, {f.PCCInterval[:], want.PCC[1:]}} {
		modeltest.Near(t, "a bootstrap interval", 0.05*(pair[1][1]-pair[1][0]), pair[0], pair[1])
	}

	var everyOrder foldResult
	for _, order := range combin.Permutations(5, 5) { // the first is the true one
		run := make(totals, 1)
		for truth, scored := range order {
			run.add(predictionOf(scored, truth))
		}
		everyOrder.byLabels = append(everyOrder.byLabels, run)
	}
	modeltest.Near(t, "the permutation test", 1e-12, []float64{permutationTest(model.Traits[:1], []foldResult{everyOrder}).P}, []float64{want.P})

	for i, table := range job.Tables {
		var results []Result
		for r, row := range table {
			results = append(results, Result{Recipe: strconv.Itoa(r), FoldRMSE: byTrait(row[:]...)})
		}
		got, want := Compare(results), want.Comparisons[i]
		index := func(recipe string) int { r, _ := strconv.Atoi(recipe); return r }
		modeltest.Near(t, "Friedman's test", 1e-7, []float64{got.ChiSquared, *got.F, got.P, got.CriticalDifference}, want.Friedman)
		for r, rank := range got.Ranking {
			modeltest.Near(t, "a mean rank", 1e-12, []float64{rank.MeanRank}, []float64{want.Ranks[index(rank.Recipe)]})
			if r > 0 && rank.RMSE < got.Ranking[r-1].RMSE {
				t.Errorf("the ranking is out of order: %v", got.Ranking)
			}
		}
		if len(got.Pairs) != combin.Binomial(len(table), 2) {
			t.Errorf("%d pairs of %d recipes", len(got.Pairs), len(table))
		}
		for _, pair := range got.Pairs {
			modeltest.Near(t, "Nemenyi's test", 1e-7, []float64{pair.P}, []float64{want.Pairs[index(pair.Recipes[0])][index(pair.Recipes[1])]})
		}
	}
}

func TestEqualRecipesDoNotDiffer(t *testing.T) {
	c := Compare([]Result{{FoldRMSE: byTrait(1, 2, 3, 4, 5)}, {FoldRMSE: byTrait(1, 2, 3, 4, 5)}})
	if c.P != 1 || c.Pairs[0].P != 1 {
		t.Errorf("got %+v", c)
	}
}

// Two recipes fall in the same order five times by a chance of 1 in 16.
func TestFullAgreementHasItsExactChance(t *testing.T) {
	c := Compare([]Result{{FoldRMSE: byTrait(1, 2, 3, 4, 5)}, {FoldRMSE: byTrait(2, 3, 4, 5, 6)}})
	if c.F != nil || c.P != 1.0/16 {
		t.Errorf("got %+v", c)
	}
}
