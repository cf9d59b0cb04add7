package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/eval"
	"github.com/traitlens/traitlens/model/learn"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/render/export"
	"github.com/traitlens/traitlens/server/internal/render/terminal"
)

//go:generate go test -run TestModelCardIsFresh -timeout 30m -update-card

const (
	allRecipes       = "all"
	shownImportances = 10
)

type evaluateFlags struct {
	corpus                corpusFlags
	format                string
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
			"Two or more are ranked, with Friedman's test and Nemenyi's.\n\n" + corpusHelp + "\n" + labelsHelp() + "\n\n" + composeHelp + "\n\n" + ratedHelp,
		Example: "  traitlens evaluate --corpus class --repeats 20 --permutations 200\n" +
			"  traitlens evaluate --corpus class --recipe all\n" +
			"  traitlens evaluate --corpus class --recipe prhlt-1 --folds 5 --split file\n" +
			"  traitlens evaluate --corpus class --approach code --vectorizer tfidf-words --learner svr\n" +
			"  traitlens evaluate --target readability --corpus rated",
		Args: needs(0, 0, "only flags"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if f.corpus.isRated() {
				return evaluateReadability(cmd, f.corpus, f.format)
			}
			e, err := f.evaluate(cmd)
			if err != nil {
				return err
			}
			if f.format == "text" {
				terminal.WriteEvaluation(cmd.OutOrStdout(), e, f.importances)
				return nil
			}
			return export.EvaluationJSON(cmd.OutOrStdout(), e)
		},
	}
	flags := cmd.Flags()
	f.corpus.addTo(cmd)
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
		names = learn.RecipeNames()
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

func (f *evaluateFlags) evaluate(cmd *cobra.Command) (*eval.Evaluation, error) {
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
		wanted = wanted.With(recipe.Needs())
		if f.ablation {
			ablations[i] = dataset.Catalog().Ablations(recipe)
		}
		steps += options.Steps(len(ablations[i]))
	}
	data, err := f.corpus.readAuthors(cmd, wanted)
	if err != nil {
		return nil, err
	}
	step, wipe := stepBar(cmd, "Evaluating", steps)
	defer wipe()
	options.Progress = step
	return eval.Evaluate(cmd.Context(), data, recipes, ablations, options)
}
