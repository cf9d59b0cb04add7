package eval

import (
	"context"

	"github.com/traitlens/traitlens/model"
)

const leakWarning = "A split by file leaks authors: the model is tested on people whose other programs it was trained on. " +
	"These figures show how well it recognises them, not how well it reads personality."

// Evaluation is the cross-validation of one or more recipes on the same folds.
type Evaluation struct {
	Warning        string         `json:"warning,omitempty"`
	Folds          int            `json:"folds"`
	Repeats        int            `json:"repeats"`
	Seed           uint64         `json:"seed"`
	ShuffledLabels bool           `json:"shuffled_labels"`
	Questionnaire  *Questionnaire `json:"questionnaire,omitempty"`
	Results        []Result       `json:"results"`
	Comparison     *Comparison    `json:"comparison,omitempty"`
}

// Evaluate cross-validates each recipe with its ablations, and compares the recipes.
func Evaluate(ctx context.Context, data Data, recipes []model.Recipe, ablations [][]model.Recipe, options Options) (*Evaluation, error) {
	e := &Evaluation{Folds: options.Folds, Repeats: options.Repeats, Seed: options.Seed, ShuffledLabels: options.ShuffleLabels, Questionnaire: data.Questionnaire}
	if options.Split == ByFile {
		e.Warning = leakWarning
	}
	for i, recipe := range recipes {
		result, err := CrossValidate(ctx, data, recipe, options, ablations[i]...)
		if err != nil {
			return nil, err
		}
		e.Results = append(e.Results, result)
	}
	e.Comparison = Compare(e.Results)
	return e, nil
}
