package eval

import (
	"context"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/learn"
)

// foldResult is what one fold of one repeat found.
type foldResult struct {
	byAuthor model.ByAmount[[]tally]
	// byLabels sums over the fold's authors, for the true labels and each permutation.
	byLabels    []tally
	importances *model.PerTrait[map[learn.Column]float64]
}

// runFold tests on one fold of one repeat, with each set of labels.
func (e *experiment) runFold(ctx context.Context, recipe model.Recipe, job int, result *foldResult) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	o := e.options
	var train, test []int
	for unit, fold := range e.folds[job/o.Folds] {
		if fold == job%o.Folds {
			test = append(test, unit)
		} else {
			train = append(train, unit)
		}
	}
	fold, err := e.corpus.Fold(recipe, train)
	if err != nil {
		return err
	}
	probes := make([]learn.Probe, len(test))
	for i, unit := range test {
		probes[i] = fold.AllCode(unit)
	}
	random := o.random(fitting, job)
	result.byLabels = make([]tally, len(e.labels))
	result.byAuthor.AllCode, result.byAuthor.OneFile = make([]tally, len(e.data.Samples)), make([]tally, len(e.data.Samples))
	for l, labels := range e.labels {
		if err := ctx.Err(); err != nil {
			return err
		}
		fitted, average := fold.Fit(labels, random), averageOf(labels, train)
		// record counts a unit once, however many estimates it has.
		record := func(into *tally, unit int, margin model.Scores, probes ...learn.Probe) {
			for _, probe := range probes {
				into.add(guess{fitted.Predict(probe), labels[unit], average, margin, 1 / float64(len(probes))})
			}
		}
		for i, unit := range test {
			record(&result.byLabels[l], unit, model.Scores{}, probes[i])
		}
		if l == 0 { // the true labels
			margins := fold.Margins(labels, o.OneFile, random)
			for i, unit := range test {
				record(&result.byAuthor.AllCode[e.authors[unit]], unit, margins.AllCode, probes[i])
				if o.OneFile {
					record(&result.byAuthor.OneFile[e.authors[unit]], unit, margins.OneFile, fold.Files(unit)...)
				}
			}
		}
		if l == 0 && o.Importances > 0 {
			// A column may be middling in one fold and high in the others, so each fold reports many more.
			result.importances = fitted.Importances(100 * o.Importances)
		}
		o.step()
	}
	return nil
}

func averageOf(labels []model.Scores, units []int) (average model.Scores) {
	for _, unit := range units {
		for t, score := range labels[unit] {
			average[t] += score / float64(len(units))
		}
	}
	return average
}
