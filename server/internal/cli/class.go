package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/profile/class"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/export"
)

const classHelp = `SUBMISSIONS is a download from Moodle, Canvas or Gradescope, zipped or not, or a folder with a folder,
a clone or a zip for each student. Only the settings that hold for SUBMISSIONS count, never a student's.`

// openClass lists the submissions in a folder or a zip. Traits are off: they are for the student alone. The caller closes the class.
func (f *inputFlags) openClass(cmd *cobra.Command, path string) (in class.Batch, err error) {
	finder, err := f.finder()
	if err != nil {
		return in, err
	}
	if in.Class, err = dataset.OpenClass(finder, path); err != nil {
		return in, err
	}
	if in.Profiler, err = f.profiler(in.Config, &project.Config{NoTraits: true}); err != nil {
		in.Close()
		return in, err
	}
	in.Progress = showProgress(cmd, "Measuring submissions")
	return in, nil
}

// warnOfClass prints the notes on a class, and fails if no submission counts.
func warnOfClass(cmd *cobra.Command, in class.Batch, notes class.Notes) error {
	for _, warning := range notes.Warnings {
		warn(cmd, warning)
	}
	if notes.Counted == 0 {
		return fmt.Errorf("no submission to measure in %s", in.Path)
	}
	if n := in.Strays[dataset.NoOnesCode]; n > 0 {
		warn(cmd, "left out "+render.Plural(n, "Java file")+" "+dataset.NoOnesCode)
	}
	if n := len(notes.HandedOut); n > 0 {
		examples := slices.Compact(slices.Clone(notes.HandedOut))
		warn(cmd, fmt.Sprintf("most submissions share %s word for word, such as %s, which look handed out; name the starter code with --starter DIR, or it counts as the students' own",
			render.Plural(n, "method"), strings.Join(examples[:min(3, len(examples))], ", ")))
	}
	return nil
}

func analyzeClass(cmd *cobra.Command, flags *inputFlags, paths []string, format string) error {
	if len(paths) > 1 {
		return fmt.Errorf("analyze --class takes the one folder or zip file that holds all the submissions, but got %d paths", len(paths))
	}
	in, err := flags.openClass(cmd, paths[0])
	if err != nil {
		return err
	}
	defer in.Close()
	submissions, notes, err := in.All(cmd.Context())
	if err != nil {
		return err
	}
	if err := warnOfClass(cmd, in, notes); err != nil {
		return err
	}
	switch format {
	case "json":
		return export.ClassJSON(cmd.OutOrStdout(), in.Profiler, submissions)
	case "csv":
		return show(cmd, string(export.ClassCSV(in.Profiler, submissions)))
	}
	return show(cmd, formatter(cmd, false).Class(in.Path, submissions))
}
