package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/server/internal/profile/changes"
	"github.com/traitlens/traitlens/server/internal/profile/history"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/project/git"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/export"
)

func newCompare() *cobra.Command {
	var flags inputFlags
	var format string
	var all bool
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Show what changed between two files or folders, or since a git revision",
		Long: "Show the findings that were fixed and those that are new, the methods that became easier or harder\n" +
			"to read, and how style changed. An OLD that is no path is a git revision: NEW as it was then.",
		Example: "  traitlens compare HEAD~2 .\n  traitlens compare assignment1 assignment2",
		Args:    needs(2, 2, "two files or folders, the older first, or a git revision and one"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			comparison, commit, err := compare(cmd, &flags, paths[0], paths[1])
			if err != nil {
				return err
			}
			if format == "json" {
				return export.ComparisonJSON(cmd.OutOrStdout(), paths[0], paths[1], commit, comparison)
			}
			old := paths[0]
			if commit != nil {
				old += ", " + render.CommitName(*commit)
			}
			return show(cmd, formatter(cmd, all).Comparison(old, paths[1], comparison))
		},
	}
	flags.add(cmd)
	addChoice(cmd, &format, "format", "the form of the results", "text", "json")
	cmd.Flags().BoolVar(&all, "all", false, "in text, list every finding, method and feature that changed")
	return cmd
}

// compare also gives the commit, if old is a revision. A path of the same name comes first.
func compare(cmd *cobra.Command, flags *inputFlags, old, newPath string) (*changes.Comparison, *history.Commit, error) {
	if old == standardInput && newPath == standardInput {
		return nil, nil, errors.New("only one of OLD and NEW can be standard input")
	}
	if _, err := os.Stat(old); err != nil && !errors.Is(err, fs.ErrPermission) && old != standardInput && newPath != standardInput {
		return compareWithRevision(cmd, flags, old, newPath, project.PathError(old, err))
	}
	before, err := flags.open(cmd, old)
	if err != nil {
		return nil, nil, err
	}
	after, err := flags.open(cmd, newPath)
	if err != nil {
		return nil, nil, err
	}
	comparison, err := changes.Compare(cmd.Context(), before, after)
	return comparison, nil, err
}

func compareWithRevision(cmd *cobra.Command, flags *inputFlags, revision, path string, noPath error) (*changes.Comparison, *history.Commit, error) {
	finder, err := flags.finder()
	if err != nil {
		return nil, nil, err
	}
	then, err := history.AtRevision(cmd.Context(), finder, revision, path)
	if errors.Is(err, git.ErrNoRevision) || errors.Is(err, git.ErrNoRepository) || errors.Is(err, git.ErrNoCommits) || errors.Is(err, git.ErrNoGit) {
		return nil, nil, fmt.Errorf("%w, nor is it a git revision of %w", noPath, err)
	} else if err != nil {
		return nil, nil, err
	}
	defer then.Close()
	if len(then.Files) == 0 {
		return nil, nil, fmt.Errorf("%s had no Java files at %s; if it was renamed since, name a folder above it", path, revision)
	}
	after, err := flags.open(cmd, path)
	if err != nil {
		return nil, nil, err
	}
	before := after
	before.Files = then.Files
	comparison, err := changes.Compare(cmd.Context(), before, after)
	return comparison, &then.Commit, cmp.Or(project.PathError(path, then.Err()), err)
}
