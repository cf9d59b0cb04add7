package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render/export"
	"github.com/traitlens/traitlens/server/internal/render/terminal"
)

func newAnalyze() *cobra.Command {
	var flags inputFlags
	var format string
	var all, ofClass bool
	cmd := &cobra.Command{
		Use:   "analyze PATH...",
		Short: "Show the style profile of files or folders",
		Long: "Show the style of Java files or folders against a cohort, where the code strays from its own\n" +
			"habits, and what the model makes of it. The path - is standard input. CSV has one row a file.\n\n" +
			"With --class, PATH is SUBMISSIONS, and each has one row, without traits.\n" + classHelp,
		Example: "  traitlens analyze Gradebook.java\n  traitlens analyze --starter handout --format csv src\n  traitlens analyze --class --starter handout --format csv download.zip",
		Args:    needs(1, -1, "one or more files or folders"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if ofClass {
				return analyzeClass(cmd, &flags, paths, format)
			}
			in, err := flags.open(cmd, paths...)
			if err != nil {
				return err
			}
			if format == "csv" {
				if isTerminal(cmd.OutOrStdout()) {
					in.Progress = showProgress(cmd, "", len(in.Files)) // the rows would run into a bar
				}
				return buffered(cmd, func(out io.Writer) error { return export.CSV(cmd.Context(), out, in) })
			}
			review, err := in.Review(cmd.Context())
			if err != nil {
				return err
			}
			if format == "json" {
				return buffered(cmd, func(out io.Writer) error { return analyzeToJSON(cmd, out, review) })
			}
			formatter := terminal.Formatter{Colour: inColour(cmd), All: all}
			return show(cmd, formatter.Review(paths, review))
		},
	}
	flags.add(cmd)
	addChoice(cmd, &format, "format", "the form of the results", "text", "json", "csv")
	cmd.Flags().BoolVar(&all, "all", false, "in text, list every feature, file and finding")
	cmd.Flags().BoolVar(&ofClass, "class", false, "give a row for each of a class's submissions")
	return cmd
}

func analyzeToJSON(cmd *cobra.Command, out io.Writer, review *profile.Review) error {
	document := export.NewJSON(out)
	err := project.InOrder(cmd.Context(), review.Files, func(file profile.ReviewedFile) export.JSONFile {
		return export.NewJSONFile(file, review.Project.Member(file.Member))
	}, document.Add)
	if err != nil {
		return err
	}
	return document.Close(review)
}
