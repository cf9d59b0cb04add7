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
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/export"
	"github.com/traitlens/traitlens/server/internal/render/terminal"
)

const ratedHelp = `With --target readability, a corpus is a set of rated snippets, or a folder of such sets: ID.java for each
snippet, and scores.csv with the columns id and mean. Each set is held out in turn.`

// corpusFlags say what is to be learnt, and from what.
type corpusFlags struct {
	target string
	dirs   []string
}

func (f *corpusFlags) addTo(cmd *cobra.Command) {
	addChoice(cmd, &f.target, "target", "what the model predicts", "traits", model.ReadabilityTarget)
	cmd.Flags().StringArrayVar(&f.dirs, "corpus", nil, "the corpus, a folder `DIR`; can be repeated for readability")
	_ = cmd.MarkFlagRequired("corpus")
	_ = cmd.MarkFlagDirname("corpus")
}

func (f *corpusFlags) isRated() bool { return f.target == model.ReadabilityTarget }

// readAuthors reads and measures a labelled corpus: the last that was given, as with any other flag.
func (f *corpusFlags) readAuthors(cmd *cobra.Command, needs model.Needs) (eval.Data, error) {
	return readData(cmd, f.dirs[len(f.dirs)-1], needs)
}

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
	file, err := m.Marshal()
	if err != nil {
		return err
	}
	if err := project.WriteFile(out, file); err != nil {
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
