package eval

import (
	"context"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/learn"
)

// foldResult is what one fold of one repeat found.
type foldResult struct {
	byAuthor model.ByAmount[[]totals]
	// byLabels sums over the fold's authors, for the true labels and each permutation.
	byLabels    []totals
	importances []map[learn.Column]float64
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
	encoded := make([]learn.Encoded, len(test))
	for i, unit := range test {
		encoded[i] = fold.AllCode(unit)
	}
	random, targets := o.random(fitting, job), len(e.data.Labels.Targets)
	result.byLabels = newTotals(len(e.labels), targets)
	result.byAuthor.AllCode, result.byAuthor.OneFile = newTotals(len(e.data.Samples), targets), newTotals(len(e.data.Samples), targets)
	for l, labels := range e.labels {
		if err := ctx.Err(); err != nil {
			return err
		}
		fitted, average := fold.Fit(labels, random), labels.Pick(train).Averages()
		// record counts a unit once, however many estimates it has.
		record := func(into totals, unit int, margin []float64, estimated ...learn.Encoded) {
			for _, code := range estimated {
				into.add(prediction{fitted.Predict(code), labels.Scores[unit], average, margin, 1 / float64(len(estimated))})
			}
		}
		for i, unit := range test {
			record(result.byLabels[l], unit, nil, encoded[i])
		}
		if l == 0 { // the true labels
			margins := fold.Margins(labels, o.OneFile, random)
			for i, unit := range test {
				record(result.byAuthor.AllCode[e.authors[unit]], unit, margins.AllCode, encoded[i])
				if o.OneFile {
					record(result.byAuthor.OneFile[e.authors[unit]], unit, margins.OneFile, fold.Files(unit)...)
				}
			}
		}
		if l == 0 && o.Importances > 0 {
			// A column can rank low in one fold and high on average, so each fold reports far more than are shown.
			result.importances = fitted.Importances(100 * o.Importances)
		}
		o.step()
	}
	return nil
}
