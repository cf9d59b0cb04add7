package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/page"
)

func newReport() *cobra.Command {
	var flags inputFlags
	var pages pageFlags
	var ofClass bool
	cmd := &cobra.Command{
		Use:   "report --out FILE PATH",
		Short: "Write an offline HTML page on a file, a project or a class",
		Long: "Write one HTML page that needs no network: the profile of a file or a project with its sliders,\n" +
			"restyles, findings and source. With --class, PATH is SUBMISSIONS, and the page\n" +
			"shows the class's style with no student's name, source or traits. --each adds a page for each student,\n" +
			"ranked within the class and without traits. The FILE - is standard output.\n\n" + classHelp,
		Example: "  traitlens report --out gradebook.html Gradebook.java\n  traitlens report --class --starter handout --out class.html --each feedback submissions.zip",
		Args:    needs(1, 1, "one file or folder"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			switch {
			case !ofClass && (pages.each != "" || pages.examples):
				return errors.New("--each and --examples go with --class; see traitlens report --help")
			case pages.out == "" && pages.each == "":
				return errors.New("report takes --out FILE, the page to write; see traitlens report --help")
			case pages.out == "" && pages.examples:
				return errors.New("--examples go on the class's page, which takes --out FILE")
			case ofClass:
				return reportClass(cmd, &flags, paths[0], pages)
			}
			html, err := projectReport(cmd, &flags, paths[0], pages.out)
			if err != nil {
				return err
			}
			return writePage(cmd, pages.out, html)
		},
	}
	flags.add(cmd)
	cmd.Flags().StringVarP(&pages.out, "out", "o", "", "write the page to `FILE`")
	_ = cmd.MarkFlagFilename("out", "html")
	cmd.Flags().BoolVar(&ofClass, "class", false, "report on a class's submissions")
	cmd.Flags().StringVar(&pages.each, "each", "", "with --class, write a page for each submission in `DIR`")
	_ = cmd.MarkFlagDirname("each")
	cmd.Flags().BoolVar(&pages.examples, "examples", false, "with --class, add excerpts of the submissions, without names or comments")
	return cmd
}

// pageFlags say which pages to write.
type pageFlags struct {
	out, each string
	examples  bool
}

func writePage(cmd *cobra.Command, out, html string) error {
	if out == "-" {
		return show(cmd, html)
	}
	if err := project.WriteFile(out, []byte(html)); err != nil {
		return err
	}
	_, _ = fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s. Open it in a browser.\n", render.Printable(out))
	return nil
}

func projectReport(cmd *cobra.Command, flags *inputFlags, path, out string) (string, error) {
	in, err := flags.open(cmd, path)
	if err != nil {
		return "", err
	}
	if err := checkOut(out, flags, in.Files); err != nil {
		return "", err
	}
	in.Progress = showProgress(cmd, "Restyling")
	study, err := in.Study(cmd.Context(), titleOf(path))
	if err != nil {
		return "", err
	}
	if skip := study.Profile.Skipped; skip != nil {
		warn(cmd, path+": "+render.Skipped(skip))
	}
	for i, file := range in.Files {
		if study.Files[i].Skipped != nil {
			continue
		}
		if raw, _ := file.Bytes(); warnOfEncoding(cmd, file.Path, file.Config, raw) {
			break // one setting holds for them all
		}
	}
	return page.Report(study, historyForReport(cmd, flags, path, in.Profiler))
}

func titleOf(path string) string {
	if path == standardInput {
		return "Standard input"
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return filepath.Base(path)
}
