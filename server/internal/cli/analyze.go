package cli

import (
	"bufio"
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
				return analyzeToCSV(cmd, in)
			}
			review, err := in.Review(cmd.Context())
			if err != nil {
				return err
			}
			if format == "json" {
				return analyzeToJSON(cmd, review)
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

func show(cmd *cobra.Command, text string) error {
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return err
}

const outputBuffer = 64 << 10

// analyzeToCSV streams: a row needs no findings and nothing of other files.
func analyzeToCSV(cmd *cobra.Command, in profile.Batch) error {
	out := bufio.NewWriterSize(cmd.OutOrStdout(), outputBuffer)
	_, _ = out.Write(export.CSVHeader(in.Profiler)) // a buffered writer keeps its first error for Flush
	if isTerminal(cmd.OutOrStdout()) {
		in.Progress = showProgress(cmd, "", len(in.Files)) // the rows would run into a bar
	}
	err := profile.Each(cmd.Context(), in.Progress, in.Files,
		func(file project.File) []byte { return export.CSVRow(file.Path, in.File(file.Measure())) },
		func(row []byte) error {
			_, err := out.Write(row)
			return err
		})
	if err != nil {
		return err
	}
	return out.Flush()
}

func analyzeToJSON(cmd *cobra.Command, review *profile.Review) error {
	out := bufio.NewWriterSize(cmd.OutOrStdout(), outputBuffer)
	document := export.NewJSON(out)
	err := project.InOrder(cmd.Context(), review.Files, func(file profile.ReviewedFile) export.JSONFile {
		return export.NewJSONFile(file, review.Project.Member(file.Member))
	}, document.Add)
	if err != nil {
		return err
	}
	if err := document.Close(review); err != nil {
		return err
	}
	return out.Flush()
}
