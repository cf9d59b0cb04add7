package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/model/internal/numeric"
)

// offCentre is how far below 0 a mostly-zero input's normal score may average over single files.
const offCentre = 0.2

func medianFileLines(samples []model.Sample) float64 {
	var lines cohort.Quantiles
	for _, s := range samples {
		for i := range s.Programs {
			lines = append(lines, float64(s.Programs[i].CodeLines))
		}
	}
	slices.Sort(lines)
	return max(1, lines.At(0.5))
}

// fitNormalScore ranks the samples' shrunk inputs. Ties share the mean of their scores, so the scores sum to 0
// and a target's baseline is its average.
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
	n.Median = numeric.Round(cohort.Quantiles(slices.Sorted(slices.Values(inputs))).At(0.5), numeric.StoredDigits)
	for i := range inputs {
		inputs[i] = numeric.Round(n.Shrink(inputs[i], lines[i]), numeric.StoredDigits)
	}
	slices.Sort(inputs)
	quantiles := make([]float64, len(inputs))
	for rank := range quantiles {
		quantiles[rank] = distuv.UnitNormal.Quantile((float64(rank) + 0.5) / float64(len(inputs)))
	}
	setRanks(&n, inputs, quantiles, 1)

	// Most authors show a rare habit somewhere, but most files do not, so nearly every file would rank last.
	// More and more of the lowest authors are given one shared rank, until the files' scores average near 0.
	if files := filesWith(id, samples); files.mostlyZero() {
		for tied := 2; tied <= len(inputs) && files.meanScore(&n) < -offCentre; tied++ {
			setRanks(&n, inputs, quantiles, tied)
		}
	}
	return n
}

// setRanks maps sorted inputs to their quantiles. Equal inputs share the mean of theirs, and so do the lowest few.
func setRanks(n *model.NormalScore, inputs, quantiles []float64, lowest int) {
	n.Inputs, n.Scores = nil, nil
	for from, to := 0, lowest; from < len(inputs); from, to = to, to+1 {
		for to < len(inputs) && inputs[to] == inputs[to-1] {
			to++
		}
		// Rounding to decimals makes the score of an input that never varies exactly 0.
		score := math.Round(1e6*stat.Mean(quantiles[from:to], nil)) / 1e6
		for _, input := range slices.Compact([]float64{inputs[from], inputs[to-1]}) {
			n.Inputs, n.Scores = append(n.Inputs, input), append(n.Scores, score)
		}
	}
}

// fileInput is one file's input. The weights of an author's files sum to at most 1 over the number of authors.
type fileInput struct {
	input, weight float64
	codeLines     int
}

type fileInputs []fileInput

// filesWith lists the files that have an input and are long enough for an estimate.
func filesWith(id string, samples []model.Sample) (files fileInputs) {
	for _, s := range samples {
		from, long := len(files), 0
		for i := range s.Programs {
			if p := &s.Programs[i]; p.CodeLines >= cohort.MinCodeLines {
				long++
				if input, known := p.Inputs[id]; known {
					files = append(files, fileInput{input: input, codeLines: p.CodeLines})
				}
			}
		}
		for i := from; i < len(files); i++ {
			files[i].weight = 1 / float64(long*len(samples))
		}
	}
	return files
}

func (files fileInputs) mostlyZero() bool {
	zeros := 0
	for _, f := range files {
		if f.input == 0 {
			zeros++
		}
	}
	return 2*zeros > len(files)
}

func (files fileInputs) meanScore(n *model.NormalScore) (mean float64) {
	for _, f := range files {
		mean += float64(f.weight * n.Of(f.input, f.codeLines))
	}
	return mean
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
