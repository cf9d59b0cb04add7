package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/server/internal/render/export"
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
					in.Progress = showProgress(cmd, "") // the rows would run into a bar
				}
				return buffered(cmd, func(out io.Writer) error { return export.CSV(cmd.Context(), out, in) })
			}
			review, err := in.Review(cmd.Context())
			if err != nil {
				return err
			}
			if format == "json" {
				return buffered(cmd, func(out io.Writer) error { return export.JSON(cmd.Context(), out, review) })
			}
			return show(cmd, formatter(cmd, all).Review(paths, review))
		},
	}
	flags.add(cmd)
	addChoice(cmd, &format, "format", "the form of the results", "text", "json", "csv")
	cmd.Flags().BoolVar(&all, "all", false, "in text, list every feature, file and finding")
	cmd.Flags().BoolVar(&ofClass, "class", false, "give a row for each of a class's submissions")
	return cmd
}
