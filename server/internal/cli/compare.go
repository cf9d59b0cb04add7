package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render/export"
	"github.com/traitlens/traitlens/server/internal/render/terminal"
)

func newCompare() *cobra.Command {
	var flags inputFlags
	var format string
	cmd := &cobra.Command{
		Use:     "compare OLD NEW",
		Short:   "Show how style changed between two files or folders",
		Example: "  traitlens compare assignment1 assignment2\n  git show HEAD:Gradebook.java | traitlens compare - Gradebook.java",
		Args:    needs(2, 2, "two files or folders, the older first"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			comparison, err := compare(cmd, flags, paths[0], paths[1])
			if err != nil {
				return err
			}
			if format == "json" {
				return export.ComparisonJSON(cmd.OutOrStdout(), paths[0], paths[1], comparison)
			}
			return show(cmd, terminal.Formatter{Colour: inColour(cmd)}.Comparison(paths[0], paths[1], comparison))
		},
	}
	flags.add(cmd)
	addChoice(cmd, &format, "format", "the form of the results", "text", "json")
	return cmd
}

func compare(cmd *cobra.Command, flags inputFlags, oldPath, newPath string) (*profile.Comparison, error) {
	if oldPath == standardInput && newPath == standardInput {
		return nil, errors.New("only one of OLD and NEW can be standard input")
	}
	before, err := flags.open(cmd, oldPath)
	if err != nil {
		return nil, err
	}
	after, err := flags.open(cmd, newPath)
	if err != nil {
		return nil, err
	}
	return profile.CompareBatches(cmd.Context(), before, after)
}
