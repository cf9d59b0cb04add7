// Package cli holds the commands.
package cli

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/server/internal/render"
)

// Main runs one command and gives the exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:   "traitlens",
		Short: "Measure the style of Java code, and see what a personality model makes of it",
		Long: "Measure the style of Java code, and see what a personality model makes of it.\n" +
			"Style is fact. Traits are estimates, and not for grading, hiring or judging anyone.",
		Version:       programVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(
		measuring(newAnalyze()),
		measuring(newCheck()),
		newExplain(),
		measuring(newCompare()),
		measuring(newHistory()),
		measuring(newRestyle()),
		measuring(newReport()),
		measuring(newCohort()),
		newLSP(),
		newTrain(),
		newEvaluate(),
		newPredict(),
	)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	results := &output{to: stdout}
	if runtime.GOOS == "windows" {
		args = expandWildcards(args)
	}
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean the process's own
	root.SetIn(stdin)
	root.SetOut(results)
	root.SetErr(stderr)

	cmd, err := root.ExecuteC()
	if failed := results.failure(); failed != nil {
		err = failed
	}
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if !isClosedPipe(err) { // the reader has seen all that it wants
		warn(root, err)
	}
	if cmd.Name() == checkName {
		return int(checkFailed)
	}
	return 1
}

// warn tells of a problem in one line on standard error.
func warn(cmd *cobra.Command, problem any) {
	line := strings.Join(strings.Fields(fmt.Sprint(problem)), " ")
	_, _ = fmt.Fprintln(cmd.ErrOrStderr(), "traitlens:", render.Printable(line))
}

// needs checks the number of a command's arguments, and says what they should be. A negative most is no limit.
func needs(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("%s takes %s; see %s --help", cmd.Name(), what, cmd.CommandPath())
		}
		return nil
	}
}
