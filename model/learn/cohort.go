package learn

import (
	"slices"

	"github.com/traitlens/traitlens/model"
)

// The steps between the quantiles that are stored. Parsing them is part of every start.
const (
	authorSteps = 20
	fileSteps   = 50
	methodSteps = 100
)

// The scale of PR-SOCO's questionnaire.
const lowestScore, highestScore = 20, 80

// Cohort sums up labelled samples. Files that are too short for an estimate are not among its files.
func Cohort(who string, samples []model.Sample, labels []model.Scores) model.Cohort {
	cohort := model.Cohort{Who: who, Authors: len(samples), MedianFileLines: int(medianFileLines(samples))}
	authors, files, methods := observed{}, observed{}, observed{}
	least, greatest := labels[0][0], labels[0][0]
	for s, sample := range samples {
		cohort.Programs += len(sample.Programs)
		for t, score := range labels[s] {
			cohort.Average[t] += score / float64(len(samples))
			least, greatest = min(least, score), max(greatest, score)
		}
		means := map[string]float64{}
		for _, program := range sample.Programs {
			if program.CodeLines >= model.MinCodeLines {
				files.add(program.Inputs)
			}
			for _, method := range program.Methods {
				methods.add(method)
			}
			for id := range program.Inputs {
				if _, done := means[id]; !done {
					means[id], _ = sample.Input(id)
				}
			}
		}
		authors.add(means)
	}
	cohort.Scale = [2]float64{lowestScore, highestScore}
	if least < lowestScore || greatest > highestScore {
		cohort.Scale = [2]float64{least, greatest}
	}
	cohort.AmongAuthors = authors.quantiles(authorSteps)
	cohort.AmongFiles = files.quantiles(fileSteps)
	cohort.AmongMethods = methods.quantiles(methodSteps)
	return cohort
}

// observed holds values by feature id.
type observed map[string][]float64

func (o observed) add(inputs map[string]float64) {
	for id, value := range inputs {
		o[id] = append(o[id], value)
	}
}

func (o observed) quantiles(steps int) map[string]model.Quantiles {
	all := make(map[string]model.Quantiles, len(o))
	for id, values := range o {
		slices.Sort(values)
		for step := range steps + 1 {
			all[id] = append(all[id], Round(Quantile(values, float64(step)/float64(steps)), storedDigits))
		}
	}
	return all
}
