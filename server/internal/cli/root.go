// Package cli holds the commands.
package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
)

// version is set by the release build.
var version = "0.1.0-dev"

// Main runs one command and gives the exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "traitlens",
		Short:         "Measure the style of Java code, and see what a personality model makes of it",
		Version:       version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if err := root.Execute(); err != nil {
		_, _ = fmt.Fprintln(stderr, "traitlens:", err)
		return 1
	}
	return 0
}
