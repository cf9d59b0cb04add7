package learn

import (
	"gonum.org/v1/gonum/stat"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
)

// cohortOf gives the cohort of some of the samples. No model reads its methods, so it has none.
func (c *Corpus) cohortOf(samples []int) *cohort.Cohort {
	authors := make([]cohort.Author, len(samples))
	for i, sample := range samples {
		authors[i] = c.Samples[sample].Author()
		for f := range authors[i].Files {
			authors[i].Files[f].Methods = nil
		}
	}
	return cohort.New("", authors)
}

// centreRanks takes each rank's mean out of the training rows. It is near 0 already; at exactly 0, a linear model's
// baseline is the average of the labels.
func centreRanks(rows []model.Row, ranks int) {
	sums, counts := make([]float64, ranks), make([]float64, ranks)
	each := func(visit func(column int32, value *float64)) {
		for _, row := range rows {
			for i := 0; i < len(row.Index) && int(row.Index[i]) < ranks; i++ {
				visit(row.Index[i], &row.Value[i])
			}
		}
	}
	each(func(column int32, value *float64) {
		sums[column], counts[column] = sums[column]+*value, counts[column]+1
	})
	each(func(column int32, value *float64) { *value -= sums[column] / counts[column] })
}

func fitMeasure(id string, samples []model.Sample) model.Measure {
	var values []float64
	for _, s := range samples {
		if value, known := s.Value(id); known {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return model.Measure{Feature: id, Deviation: 1}
	}
	mean, variance := stat.PopMeanVariance(values, nil)
	return model.Measure{Feature: id, Mean: mean, Deviation: deviationOrOne(variance, mean)}
}
