package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/eval"
	"github.com/traitlens/traitlens/model/learn"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/export"
	"github.com/traitlens/traitlens/server/internal/render/terminal"
)

const ratedHelp = `With --target readability, a corpus is a set of rated snippets, or a folder of such sets: ID.java for each
snippet, and scores.csv with the columns id and mean. Each set is held out in turn.`

// readRated refuses the flags that choose a recipe or its folds, since the readability model has no such choice.
func (f *corpusFlags) readRated(cmd *cobra.Command) (sets []learn.RatedSet, err error) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && !slices.Contains([]string{"target", "corpus", "out", "format"}, flag.Name) {
			err = fmt.Errorf("--%s does not apply to --target readability, which has one recipe and holds out whole sets", flag.Name)
		}
	})
	if err != nil {
		return nil, err
	}
	return dataset.ReadRated(f.dirs)
}

func trainReadability(cmd *cobra.Command, corpus corpusFlags, out string) error {
	if err := checkPlace(out); err != nil {
		return err
	}
	sets, err := corpus.readRated(cmd)
	if err != nil {
		return err
	}
	m := eval.TrainReadability(dataset.ReadabilityInputs(), sets)
	if err := saveModel(out, m); err != nil {
		return err
	}
	_, _ = fmt.Fprintf(cmd.OutOrStdout(), "Wrote the readability model to %s.\n%s\n%s.\n", render.Printable(out), render.ReadabilitySkill(m), model.HowToUseReadability)
	return nil
}

func evaluateReadability(cmd *cobra.Command, corpus corpusFlags, format string) error {
	sets, err := corpus.readRated(cmd)
	if err != nil {
		return err
	}
	m := eval.TrainReadability(dataset.ReadabilityInputs(), sets)
	if len(sets) == 1 { // there is nothing to train on, so the embedded model is tested
		m = new(*model.DefaultReadability())
		if slices.ContainsFunc(m.Skill, func(s model.HeldOut) bool { return s.Set == sets[0].Name && s.Snippets == len(sets[0].Ratings) }) {
			return fmt.Errorf("%s is one of the embedded model's training sets: give another set too, so that it can be held out", render.Printable(sets[0].Name))
		}
		m.Skill = []model.HeldOut{eval.HoldOut(m, sets[0])}
	}
	if format == "text" {
		terminal.WriteReadabilityEvaluation(cmd.OutOrStdout(), m)
		return nil
	}
	return export.ReadabilityEvaluationJSON(cmd.OutOrStdout(), m)
}
