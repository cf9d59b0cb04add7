package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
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
	var notes []string
	if errors.Is(err, errNoJavaFiles) { // as in a repository's first commit
		outcome.Review, notes = &profile.Review{}, []string{err.Error()}
	} else if err != nil {
		f.note(cmd, err.Error())
		return checkFailed
	}
	failed := len(outcome.Errors) > 0
	for _, err := range outcome.Errors {
		notes = append(notes, err.Error())
	}
	for _, file := range outcome.Files {
		if note, isError := whyUnchecked(file); note != "" {
			notes, failed = append(notes, file.Path+": "+note), failed || isError
		}
	}
	if err := f.write(cmd, outcome.Review, notes, failed); err != nil {
		return err
	}
	for _, note := range notes {
		f.note(cmd, note)
	}
	found, fixable := outcome.CountFindings()
	if f.format == "text" {
		_, _ = io.WriteString(cmd.ErrOrStderr(), checkSummary(len(outcome.Saved), found, fixable, f.fix))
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
	in, err := f.open(cmd, fromHere(paths)...)
	if err != nil {
		return outcome, err
	}
	in.Models = nil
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

// whyUnchecked says why some of the author's code has had no check, or gives "".
func whyUnchecked(file profile.ReviewedFile) (note string, isError bool) {
	if file.UnreadLine > 0 {
		return fmt.Sprintf("traitlens cannot read line %d, so it checks only the rest and fixes nothing", file.UnreadLine), false
	}
	if file.Skipped == nil || isLeftOutOnPurpose(file.Skipped) {
		return "", false
	}
	return "not checked: " + file.Skipped.Error(), file.Skipped.Kind != analysis.NotJava && file.Skipped.Kind != project.FolderLink
}

func isLeftOutOnPurpose(skip *analysis.Skip) bool {
	return slices.Contains([]analysis.SkipKind{analysis.Generated, analysis.StarterCode, project.Excluded}, skip.Kind)
}

// note is warn, but GitHub also looks for commands in standard error, where a file's name could pass for one.
func (f *checkFlags) note(cmd *cobra.Command, text string) {
	if f.format == "github" {
		_, _ = io.WriteString(cmd.ErrOrStderr(), export.Annotation("warning title=traitlens", text))
	} else {
		warn(cmd, text)
	}
}

func (f *checkFlags) write(cmd *cobra.Command, review *profile.Review, notes []string, failed bool) (err error) {
	out := bufio.NewWriterSize(cmd.OutOrStdout(), outputBuffer)
	switch f.format {
	case "json":
		err = export.FindingsJSON(out, review)
	case "sarif":
		err = export.SARIF(out, review, programVersion(), notes, !failed)
	case "github":
		err = export.Annotations(out, review)
	default:
		err = export.FindingLines(out, review)
	}
	return errors.Join(err, out.Flush())
}

func checkSummary(saved, found, fixable int, fixing bool) (summary string) {
	if saved > 0 {
		summary = "Fixed " + render.Plural(saved, "file") + ". "
	}
	switch {
	case found == 0:
		return summary + "No findings.\n"
	case fixing:
		return summary + render.Plural(found, "finding") + " left.\n"
	case fixable > 0:
		return fmt.Sprintf("%s; traitlens check --fix can fix %s.\n", render.Plural(found, "finding"), render.Number(fixable))
	}
	return render.Plural(found, "finding") + ".\n"
}
