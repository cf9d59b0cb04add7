package eval

import (
	"context"
	"fmt"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/learn"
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
		return nil, fmt.Errorf("no program has the %d code lines that an estimate needs", model.MinCodeLines)
	}
	random, labels := options.random(training, 0), e.labels[0]
	m := fold.Fit(labels, random).Model()
	m.Margin = fold.Margins(labels, true, random)
	m.Skill = model.Skill{Folds: options.Folds, Repeats: options.Repeats}
	m.Skill.AllCode, m.Skill.OneFile = result.Accuracy, *result.OneFile
	m.Cohort = learn.Cohort(who, data.Samples, labels)
	options.step()
	return m, ctx.Err()
}
