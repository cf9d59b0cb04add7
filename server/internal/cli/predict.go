package cli

import (
	"encoding/csv"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/export"
)

func newPredict() *cobra.Command {
	var dir, modelPath string
	cmd := &cobra.Command{
		Use:   "predict --corpus DIR [--model FILE]",
		Short: "Estimate the traits of each author of a corpus, as CSV",
		Long: "Print a row for each author: the columns of PR-SOCO's personality.txt, then each trait's 80% range.\n" +
			"This is for research. The estimates are not for grading, hiring or judging anyone.\n\n" + corpusHelp,
		Args: needs(0, 0, "only flags"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			m, err := project.LoadModel(modelPath)
			if err != nil {
				return err
			}
			authors, err := dataset.ReadAuthors(cmd.Context(), dir, func(err error) { warn(cmd, err) })
			if err != nil {
				return err
			}
			measured, err := measureAuthors(cmd, authors, m.Needs().With(model.Needs{Inputs: true})) // for the code lines
			if err != nil {
				return err
			}
			estimates, err := measured.Predict(cmd.Context(), m)
			if err != nil {
				return err
			}
			targets := dataset.InColumnOrder(m.TargetIDs())
			rows, mostPrograms := [][]string{export.PredictionHeader(targets)}, 0
			for i, author := range authors {
				if estimates[i] == nil {
					warn(cmd, fmt.Sprintf("no estimate for %q, who has under %d code lines of Java", author.ID, cohort.MinCodeLines))
				}
				rows = append(rows, export.PredictionRow(author.ID, targets, estimates[i]))
				mostPrograms = max(mostPrograms, len(measured.Samples[i].Programs))
			}
			warn(cmd, render.SkillOf(m, mostPrograms))
			return csv.NewWriter(cmd.OutOrStdout()).WriteAll(rows)
		},
	}
	addCorpusFlag(cmd, &dir)
	addModelFlag(cmd, &modelPath)
	return cmd
}
