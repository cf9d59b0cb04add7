package cli

import (
	"encoding/json"
	"slices"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/eval"
)

//go:generate go test -run TestModelCardIsFresh -timeout 30m -update-card

const (
	allRecipes       = "all"
	shownImportances = 10
	leakWarning      = "A split by file leaks authors: the model is tested on people whose other programs it was trained on. " +
		"These figures show how well it recognises them, not how well it reads personality."
)

// evaluation is what the command prints, and its JSON.
type evaluation struct {
	Warning        string           `json:"warning,omitempty"`
	Folds          int              `json:"folds"`
	Repeats        int              `json:"repeats"`
	Seed           uint64           `json:"seed"`
	ShuffledLabels bool             `json:"shuffled_labels"`
	Results        []eval.Result    `json:"results"`
	Comparison     *eval.Comparison `json:"comparison,omitempty"`
}

type evaluateFlags struct {
	dir, format           string
	names                 []string
	importances, ablation bool
	parts                 recipeFlags
	options               eval.Options
}

func newEvaluate() *cobra.Command {
	var f evaluateFlags
	cmd := &cobra.Command{
		Use:   "evaluate --corpus DIR [--recipe NAME]...",
		Short: "Cross-validate recipes on a labelled corpus",
		Long: "Cross-validate recipes, and set their errors against those of guessing the average.\n" +
			"Two or more are ranked, with Friedman's test and Nemenyi's.\n\n" + corpusHelp + "\n" + labelsHelp + "\n\n" + composeHelp,
		Example: "  traitlens evaluate --corpus class --repeats 20 --permutations 200\n" +
			"  traitlens evaluate --corpus class --recipe all\n" +
			"  traitlens evaluate --corpus class --recipe prhlt-1 --folds 5 --split file\n" +
			"  traitlens evaluate --corpus class --approach code --vectorizer tfidf-words --learner svr",
		Args: needs(0, 0, "only flags"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			e, err := f.evaluate(cmd)
			if err != nil {
				return err
			}
			if f.format == "text" {
				e.writeText(cmd.OutOrStdout(), f.importances)
				return nil
			}
			encoder := json.NewEncoder(cmd.OutOrStdout())
			encoder.SetIndent("", "  ")
			encoder.SetEscapeHTML(false)
			return encoder.Encode(e)
		},
	}
	flags := cmd.Flags()
	addCorpusFlag(cmd, &f.dir)
	flags.StringSliceVar(&f.names, "recipe", nil, recipeUsage+"; can be repeated, or be "+allRecipes)
	addFoldFlags(cmd, &f.options)
	addChoice(cmd, (*string)(&f.options.Split), "split", "what is dealt to folds; a split by file leaks authors", string(eval.ByAuthor), string(eval.ByFile))
	flags.BoolVar(&f.options.ShuffleLabels, "shuffle-labels", false, "deal the authors' scores out at random, to see what chance gives")
	flags.IntVar(&f.options.Permutations, "permutations", 0, "test against `N` reruns on shuffled labels")
	flags.BoolVar(&f.importances, "importances", false, "list the features that each trait relies on most")
	flags.BoolVar(&f.ablation, "ablation", false, "rerun without each feature set in turn")
	flags.BoolVar(&f.options.OneFile, "one-file", false, "also estimate each author from single files")
	addChoice(cmd, &f.format, "format", "the form of the results", "text", "json")
	f.parts.addTo(cmd)
	return cmd
}

func (f *evaluateFlags) recipes(cmd *cobra.Command) (recipes []model.Recipe, err error) {
	names := withoutNone(f.names)
	if slices.Contains(names, allRecipes) {
		names = catalog().RecipeNames()
	} else if len(names) == 0 {
		names = []string{""}
	}
	for _, name := range names {
		recipe, err := f.parts.compose(cmd, name)
		if err != nil {
			return nil, err
		}
		recipes = append(recipes, recipe)
	}
	return recipes, nil
}

func (f *evaluateFlags) evaluate(cmd *cobra.Command) (*evaluation, error) {
	options := f.options
	if err := checkRuns(options); err != nil {
		return nil, err
	}
	if f.importances {
		options.Importances = shownImportances
	}
	recipes, err := f.recipes(cmd)
	if err != nil {
		return nil, err
	}
	wanted, steps := model.Needs{Inputs: options.OneFile}, 0
	ablations := make([][]model.Recipe, len(recipes))
	for i, recipe := range recipes {
		n := recipe.Needs()
		wanted = model.Needs{Inputs: wanted.Inputs || n.Inputs, Values: wanted.Values || n.Values, Text: wanted.Text || n.Text, Tokens: wanted.Tokens || n.Tokens}
		if f.ablation {
			ablations[i] = catalog().Ablations(recipe)
		}
		steps += options.Steps(len(ablations[i]))
	}
	data, err := readData(cmd, f.dir, wanted)
	if err != nil {
		return nil, err
	}
	step, wipe := stepBar(cmd, "Evaluating", steps)
	defer wipe()
	options.Progress = step
	e := &evaluation{Folds: options.Folds, Repeats: options.Repeats, Seed: options.Seed, ShuffledLabels: options.ShuffleLabels}
	if options.Split == eval.ByFile {
		e.Warning = leakWarning
	}
	for i, recipe := range recipes {
		result, err := eval.CrossValidate(cmd.Context(), data, recipe, options, ablations[i]...)
		if err != nil {
			return nil, err
		}
		e.Results = append(e.Results, result)
	}
	e.Comparison = eval.Compare(e.Results)
	return e, nil
}
