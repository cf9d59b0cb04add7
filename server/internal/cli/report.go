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
	var out string
	var ofClass bool
	cmd := &cobra.Command{
		Use:   "report --out FILE PATH",
		Short: "Write an offline HTML page on a file, a project or a class",
		Long: "Write one HTML page that needs no network: the profile of a file or a project with its sliders,\n" +
			"restyles, findings and source. With --class, PATH is SUBMISSIONS, and the page\n" +
			"shows the class's style with no student's name, source or traits. The FILE - is standard output.\n\n" + classHelp,
		Example: "  traitlens report --out gradebook.html Gradebook.java\n  traitlens report --class --starter handout --out class.html submissions",
		Args:    needs(1, 1, "one file or folder"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if out == "" {
				return errors.New("report takes --out FILE, the page to write; see traitlens report --help")
			}
			report := projectReport
			if ofClass {
				report = classReport
			}
			html, err := report(cmd, &flags, paths[0], out)
			if err != nil {
				return err
			}
			if out == "-" {
				return show(cmd, html)
			}
			if err := project.WriteFile(out, []byte(html)); err != nil {
				return err
			}
			_, _ = fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s. Open it in a browser.\n", render.Printable(out))
			return nil
		},
	}
	flags.add(cmd)
	cmd.Flags().StringVarP(&out, "out", "o", "", "write the page to `FILE`")
	_ = cmd.MarkFlagFilename("out", "html")
	cmd.Flags().BoolVar(&ofClass, "class", false, "report on a class's submissions")
	return cmd
}

func projectReport(cmd *cobra.Command, flags *inputFlags, path, out string) (string, error) {
	in, err := flags.open(cmd, path)
	if err != nil {
		return "", err
	}
	if err := checkOut(out, flags, in.Files); err != nil {
		return "", err
	}
	in.Progress = showProgress(cmd, "Restyling", len(in.Files))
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

func classReport(cmd *cobra.Command, flags *inputFlags, path, out string) (string, error) {
	in, err := flags.openClass(cmd, path)
	if err != nil {
		return "", err
	}
	defer in.Close()
	if err := checkOut(out, flags, in.Inputs()); err != nil {
		return "", err
	}
	summary, notes, err := in.Sum(cmd.Context())
	if err != nil {
		return "", err
	}
	if err := tell(cmd, in, notes); err != nil {
		return "", err
	}
	if n := summary.FilesLeftOut.Total(); n > 0 {
		warn(cmd, "left out "+render.Plural(n, "file")+"; the page says why")
	}
	return page.Class(summary, in.Config.Starter != nil)
}
