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
			targets := dataset.InColumnOrder(m.TargetIDs())
			rows, mostPrograms := [][]string{export.PredictionHeader(targets)}, 0
			err = project.InOrder(cmd.Context(), measured.Samples, func(s model.Sample) []model.Estimate {
				if s.CodeLines() < cohort.MinCodeLines {
					return nil
				}
				return m.Predict(s)
			}, func(estimates []model.Estimate) error {
				author := len(rows) - 1
				if estimates == nil {
					warn(cmd, fmt.Sprintf("no estimate for %q, who has under %d code lines of Java", authors[author].ID, cohort.MinCodeLines))
				}
				rows = append(rows, export.PredictionRow(authors[author].ID, targets, estimates))
				mostPrograms = max(mostPrograms, len(measured.Samples[author].Programs))
				return nil
			})
			if err != nil {
				return err
			}
			warn(cmd, render.SkillOf(m, mostPrograms))
			return csv.NewWriter(cmd.OutOrStdout()).WriteAll(rows)
		},
	}
	addCorpusFlag(cmd, &dir)
	addModelFlag(cmd, &modelPath)
	return cmd
}
