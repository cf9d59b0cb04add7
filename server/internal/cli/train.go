package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/eval"
	"github.com/traitlens/traitlens/model/learn"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/terminal"
)

const (
	defaultFolds = 7
	// defaultRecipeRepeats evens out the luck of one deal of authors to folds. Other recipes cost too much for it.
	defaultRecipeRepeats = 20
	// maxFolds and maxFits bound an evaluation, whose results are held in memory.
	maxFolds, maxFits = 10_000, 1_000_000
)

func newTrain() *cobra.Command {
	var (
		corpus         corpusFlags
		name, out, who string
		credits        []string
		parts          recipeFlags
		options        eval.Options
	)
	cmd := &cobra.Command{
		Use:   "train --corpus DIR [--recipe NAME] --out FILE",
		Short: "Train a model on a labelled corpus",
		Long: "Train a model on authors who have agreed to it. The file also holds the model's cross-validated skill.\n\n" +
			corpusHelp + "\n" + labelsHelp() + "\n\n" + composeHelp + "\n\n" + ratedHelp,
		Example: "  traitlens train --corpus class --out class.json\n" +
			"  traitlens train --corpus class --features biel --learner forest --out forest.json",
		Args: needs(0, 0, "only flags"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkNotCorpus(out, corpus.dirs); err != nil {
				return err
			}
			if corpus.isRated() {
				return trainReadability(cmd, corpus, out)
			}
			recipe, err := parts.compose(cmd, name)
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("repeats") && recipe.Name == learn.DefaultRecipe {
				options.Repeats = defaultRecipeRepeats
			}
			if err := checkRuns(options); err != nil {
				return err
			}
			if err := checkPlace(out); err != nil {
				return err
			}
			data, err := corpus.readAuthors(cmd, recipe.Needs().With(model.Needs{Inputs: true})) // for the cohort
			if err != nil {
				return err
			}
			step, wipe := stepBar(cmd, "Training", options.Steps(0)+1)
			options.Progress = step
			m, err := eval.Train(cmd.Context(), data, recipe, who, options)
			wipe()
			if err != nil {
				return err
			}
			m.Cohort.Credits = credits
			if err := saveModel(out, m); err != nil {
				return err
			}
			w := cmd.OutOrStdout()
			_, _ = fmt.Fprint(w, terminal.Questionnaire(data.Questionnaire))
			_, _ = fmt.Fprintf(w, "Wrote %s to %s.\n%s\n%s\n", render.Printable(recipe.Name), render.Printable(out),
				render.SkillOf(m, m.Cohort.Programs), render.SkillOf(m, 1))
			if err := m.Explainable(); err != nil {
				_, _ = fmt.Fprintf(w, "It works only in traitlens predict: %v.\n", err)
			}
			if len(recipe.Vectorizers) > 0 || m.Predictor.Linear == nil {
				_, _ = fmt.Fprintln(w, "The file can give away the authors' code or scores: keep it as private as the corpus.")
			}
			return nil
		},
	}
	corpus.addTo(cmd)
	cmd.Flags().StringVar(&out, "out", "", "the model `FILE` to write")
	_ = cmd.MarkFlagRequired("out")
	cmd.Flags().StringVar(&name, "recipe", "", recipeUsage)
	cmd.Flags().StringVar(&who, "cohort", "authors of the training corpus", "who the authors are, in `WORDS` that follow their number")
	cmd.Flags().StringArrayVar(&credits, "credit", nil, "whose data the corpus is, as `TEXT` to keep in the file")
	addFoldFlags(cmd, &options)
	cmd.Flags().Lookup("repeats").Usage += fmt.Sprintf("; %d for the default recipe", defaultRecipeRepeats)
	parts.addTo(cmd)
	return cmd
}

const recipeUsage = "the recipe's `NAME`: default, mean, bow, biel-handcrafted, biel-ngrams, biel-joint, or prhlt-1 to prhlt-5"

func addFoldFlags(cmd *cobra.Command, options *eval.Options) {
	cmd.Flags().IntVar(&options.Folds, "folds", defaultFolds, "cross-validate in `N` folds")
	cmd.Flags().IntVar(&options.Repeats, "repeats", 1, "deal the folds `N` times")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "the seed `N` of all that is random")
}

func checkRuns(options eval.Options) error {
	folds := float64(options.Folds) * float64(options.Repeats)
	switch {
	case options.Folds < 2 || options.Repeats < 1 || options.Permutations < 0:
		return errors.New("--folds must be at least 2, --repeats at least 1, and --permutations at least 0")
	case folds > maxFolds:
		return fmt.Errorf("--folds times --repeats can be at most %d", maxFolds)
	case folds*float64(options.Permutations) > maxFits:
		return fmt.Errorf("--folds times --repeats times --permutations can be at most %d", maxFits)
	}
	return nil
}
