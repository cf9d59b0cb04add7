package learn

import (
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/traitlens/traitlens/model"
)

// storedDigits is the precision of rank maps and cohort figures.
const storedDigits = 6

func medianFileLines(samples []model.Sample) float64 {
	var lines []float64
	for _, s := range samples {
		for i := range s.Programs {
			lines = append(lines, float64(s.Programs[i].CodeLines))
		}
	}
	slices.Sort(lines)
	return max(1, Quantile(lines, 0.5))
}

// fitNormalScore ranks the samples' shrunk inputs. Ties share the mean of their scores, so the scores sum to 0
// and a trait's baseline is its average.
func fitNormalScore(id string, samples []model.Sample, priorLines float64) model.NormalScore {
	n := model.NormalScore{Feature: id, PriorLines: priorLines}
	var inputs []float64
	var lines []int
	for _, s := range samples {
		if input, codeLines := s.Input(id); codeLines > 0 {
			inputs, lines = append(inputs, input), append(lines, codeLines)
		}
	}
	if len(inputs) == 0 {
		n.Inputs, n.Scores = []float64{0}, []float64{0}
		return n
	}
	n.Median = Round(Quantile(slices.Sorted(slices.Values(inputs)), 0.5), storedDigits)
	for i := range inputs {
		inputs[i] = Round(n.Shrink(inputs[i], lines[i]), storedDigits)
	}
	slices.Sort(inputs)
	for from, to := 0, 0; from < len(inputs); from = to {
		sum := 0.0
		for ; to < len(inputs) && inputs[to] == inputs[from]; to++ {
			sum += distuv.UnitNormal.Quantile((float64(to) + 0.5) / float64(len(inputs)))
		}
		n.Inputs, n.Scores = append(n.Inputs, inputs[from]), append(n.Scores, Round(sum/float64(to-from), storedDigits))
	}
	if len(n.Scores) == 1 {
		n.Scores[0] = 0
	}
	return n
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
	return model.Measure{Feature: id, Mean: mean, Deviation: spread(variance, mean)}
}
