package eval

import (
	"context"
	"fmt"
	"slices"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
)

// Train fits a recipe on all authors, and stores in the model how it does on unseen ones and who they were.
// It takes one step more than options.Steps. The samples need their code lines, inputs and methods.
func Train(ctx context.Context, data Data, recipe model.Recipe, who string, options Options) (*model.Model, error) {
	options.Split, options.OneFile = ByAuthor, true
	e, err := newExperiment(data, options)
	if err != nil {
		return nil, err
	}
	everyone := e.authors
	// This fold is the largest, so a corpus that is over the limit is refused before the long part.
	fold, err := e.corpus.Fold(recipe, everyone)
	if err != nil {
		return nil, err
	}
	result, err := e.run(ctx, recipe)
	if err != nil {
		return nil, err
	}
	if result.OneFile == nil {
		return nil, fmt.Errorf("no program has the %d code lines that an estimate needs", cohort.MinCodeLines)
	}
	random, labels := options.random(training, 0), e.labels[0]
	m := fold.Fit(labels, random).Model()
	margins := fold.Margins(labels, true, random)
	for t, average := range labels.Averages() {
		m.Targets[t].Average = average
		m.Targets[t].Margin = model.ByAmount[float64]{AllCode: margins.AllCode[t], OneFile: margins.OneFile[t]}
	}
	m.Scale = scaleOf(slices.Concat(labels.Scores...))
	m.Skill = model.Skill{Folds: options.Folds, Repeats: options.Repeats}
	m.Skill.AllCode, m.Skill.OneFile = result.Accuracy, *result.OneFile
	authors := make([]cohort.Author, len(data.Samples))
	for i, sample := range data.Samples {
		authors[i] = sample.Author()
	}
	m.Cohort = cohort.New(who, authors)
	options.step()
	return m, ctx.Err()
}

// scaleOf is the scale of PR-SOCO's questionnaire, unless some scores lie outside it.
func scaleOf(scores []float64) [2]float64 {
	const lowest, highest = 20, 80
	if least, greatest := slices.Min(scores), slices.Max(scores); least < lowest || greatest > highest {
		return [2]float64{least, greatest}
	}
	return [2]float64{lowest, highest}
}
