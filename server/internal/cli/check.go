package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/export"
)

// exitStatus is an error that has been reported already.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// The statuses of check are those of other linters.
const (
	checkName = "check"

	hasFindings exitStatus = 1
	checkFailed exitStatus = 2
)

type checkFlags struct {
	inputFlags
	format        string
	fix, exitZero bool
}

func newCheck() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   checkName + " [PATH...]",
		Short: "List the findings alone, or fix them; for hooks and CI",
		Long: "List where Java code strays from the course's style or from its own habits. It shows no traits.\n" +
			"Without a path it checks this folder. The exit status is 0 without findings, 1 with some, and 2 on an error.",
		Example: "  traitlens check\n  traitlens check --fix src\n  traitlens check --format sarif > style.sarif",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"."}
			}
			return flags.check(cmd, paths)
		},
	}
	flags.addStarter(cmd)
	addChoice(cmd, &flags.format, "format", "the form of the findings", "text", "json", "sarif", "github")
	cmd.Flags().BoolVar(&flags.fix, "fix", false, "save the fixes that lose no text, and list what is left")
	cmd.Flags().BoolVar(&flags.exitZero, "exit-zero", false, "exit with 0 even with findings")
	return cmd
}

func (f *checkFlags) check(cmd *cobra.Command, paths []string) error {
	outcome, err := f.review(cmd, paths)
	if errors.Is(err, errNoJavaFiles) { // as in a repository's first commit
		outcome.Review = &profile.Review{}
	} else if err != nil {
		f.note(cmd, err.Error())
		return checkFailed
	}
	notes, failed := render.Unchecked(outcome)
	if err != nil {
		notes = append(notes, err.Error())
	}
	if err := buffered(cmd, func(out io.Writer) error { return f.write(out, outcome.Review, notes, failed) }); err != nil {
		return err
	}
	for _, note := range notes {
		f.note(cmd, note)
	}
	found, fixable := outcome.CountFindings()
	if f.format == "text" {
		_, _ = io.WriteString(cmd.ErrOrStderr(), render.CheckSummary(len(outcome.Saved), found, fixable, f.fix))
	}
	switch {
	case failed:
		return checkFailed
	case found > 0 && !f.exitZero:
		return hasFindings
	}
	return nil
}

func (f *checkFlags) review(cmd *cobra.Command, paths []string) (outcome profile.Fixed, err error) {
	if f.fix && slices.Contains(paths, standardInput) {
		return outcome, errors.New("--fix needs files, not standard input")
	}
	in, err := f.find(cmd, fromHere(paths)...)
	if err != nil {
		return outcome, err
	}
	in.Cohort = cohort.Students() // no finding depends on it, so the one that the settings name is not read
	if f.fix {
		return in.Fix(cmd.Context())
	}
	outcome.Review, err = in.Review(cmd.Context())
	return outcome, err
}

// fromHere shortens the paths that lie in the working folder, as GitHub knows a file only by its path in the repository.
func fromHere(paths []string) []string {
	here, _ := os.Getwd() // without it no path is shortened
	paths = slices.Clone(paths)
	for i, path := range paths {
		if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) && relative != standardInput {
			paths[i] = relative
		}
	}
	return paths
}

// note is warn, but GitHub also looks for commands in standard error, where a file's name could pass for one.
func (f *checkFlags) note(cmd *cobra.Command, text string) {
	if f.format == "github" {
		_, _ = io.WriteString(cmd.ErrOrStderr(), export.Annotation("warning title=traitlens", text))
	} else {
		warn(cmd, text)
	}
}

func (f *checkFlags) write(out io.Writer, review *profile.Review, notes []string, failed bool) error {
	switch f.format {
	case "json":
		return export.FindingsJSON(out, review)
	case "sarif":
		return export.SARIF(out, review, programVersion(), notes, !failed)
	case "github":
		return export.Annotations(out, review)
	}
	return export.FindingLines(out, review)
}
