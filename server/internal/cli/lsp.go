package cli

import (
	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/server/internal/lsp"
)

func newLSP() *cobra.Command {
	var options lsp.Options
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server, for an editor",
		Long:  "Run the language server on standard input and output. An editor starts it; see docs/editors.md.",
		Args:  needs(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			hurry, stop := paceServer()
			defer stop()
			in, restore := polled(cmd.InOrStdin())
			defer restore()
			widenPipe()
			options.Version, options.Log, options.Hurry = programVersion(), cmd.ErrOrStderr(), hurry
			return lsp.Serve(in, cmd.OutOrStdout(), options)
		},
	}
	cmd.Flags().Bool("stdio", true, "use standard input and output, as it always does; some editors pass this")
	cmd.Flags().IntVar(&options.ClientPID, "clientProcessId", 0, "end when the process with this `id` does; some editors pass this")
	return cmd
}
