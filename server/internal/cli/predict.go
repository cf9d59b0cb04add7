package cli

import (
	"encoding/csv"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/model"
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
			wanted := m.Needs()
			wanted.Inputs = true // for the code lines
			samples, err := measureAuthors(cmd, authors, wanted)
			if err != nil {
				return err
			}
			header := predictionHeader()
			rows, mostPrograms := [][]string{header}, 0
			err = project.InOrder(cmd.Context(), samples, func(s model.Sample) []string { return predictionCells(m, s) }, func(cells []string) error {
				author := len(rows) - 1
				if cells == nil {
					cells = make([]string, len(header)-1)
					warn(cmd, fmt.Sprintf("no estimate for %q, who has under %d code lines of Java", authors[author].ID, model.MinCodeLines))
				}
				rows = append(rows, append([]string{export.Cell(authors[author].ID)}, cells...))
				mostPrograms = max(mostPrograms, len(samples[author].Programs))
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

func predictionHeader() []string {
	var scores, ranges []string
	for _, t := range dataset.LabelColumns {
		scores, ranges = append(scores, t.ID()), append(ranges, t.ID()+"_low", t.ID()+"_high")
	}
	return append(append([]string{"id"}, scores...), ranges...)
}

// predictionCells gives nil where there is too little code.
func predictionCells(m *model.Model, s model.Sample) []string {
	if s.CodeLines() < model.MinCodeLines {
		return nil
	}
	number := func(value float64) string { return strconv.FormatFloat(value, 'f', 2, 64) }
	var scores, ranges []string
	estimates := m.Predict(s)
	for _, t := range dataset.LabelColumns {
		e := estimates[t]
		scores, ranges = append(scores, number(e.Score)), append(ranges, number(e.Low), number(e.High))
	}
	return append(scores, ranges...)
}
