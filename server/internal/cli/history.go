package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/history"
	"github.com/traitlens/traitlens/server/internal/project/git"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/export"
)

func newHistory() *cobra.Command {
	var flags inputFlags
	var format string
	cmd := &cobra.Command{
		Use:   "history [PATH...]",
		Short: "Show how a project's style changed over its git history",
		Long: "Show what got better, what got worse and which commit did it. One PATH, by default this folder,\n" +
			"gives its git history. With several, each is a point in time, the oldest first. It only reads.",
		Example: "  traitlens history\n  traitlens history week1 week2 week3\n  traitlens history --format csv src",
		RunE: func(cmd *cobra.Command, paths []string) error {
			timeline, err := openTimeline(cmd, &flags, paths)
			if err != nil {
				return err
			}
			defer timeline.Close()
			profiler, err := flags.profiler(timeline.Configs()...)
			if err != nil {
				return err
			}
			return showHistory(cmd, timeline, profiler, format)
		},
	}
	flags.add(cmd)
	addChoice(cmd, &format, "format", "the form of the results", "text", "json", "csv")
	return cmd
}

func openTimeline(cmd *cobra.Command, flags *inputFlags, paths []string) (*history.Timeline, error) {
	finder, err := flags.finder()
	switch {
	case err != nil:
		return nil, err
	case slices.Contains(paths, standardInput):
		return nil, errors.New("standard input has no history; name a file or a folder")
	case len(paths) > 1:
		return history.OfPaths(cmd.Context(), finder, paths)
	}
	timeline, err := history.OfRepository(cmd.Context(), finder, append(paths, ".")[0])
	if errors.Is(err, git.ErrNoGit) || errors.Is(err, git.ErrNoRepository) {
		err = fmt.Errorf("%w; without git, name several folders, the oldest first, as in traitlens history week1 week2", err)
	}
	return timeline, err
}

func showHistory(cmd *cobra.Command, timeline *history.Timeline, profiler profile.Profiler, format string) error {
	// The points wait until all are measured, so that a failure leaves no half of a document.
	var document export.History
	visit := map[string]func(history.Point, *profile.Review){"json": document.AddJSON, "csv": document.AddCSV}[format]
	h, err := timeline.Measure(cmd.Context(), profiler, history.Options{Progress: showProgress(cmd, measuringHistory), Visit: visit})
	if err != nil {
		return err
	}
	if format == "text" {
		if h.Path == "." {
			h.Path = titleOf(h.Path)
		}
		return show(cmd, formatter(cmd, false).History(h))
	}
	for _, limit := range render.HistoryLimits(h) {
		warn(cmd, limit)
	}
	if format == "json" {
		return document.WriteJSON(cmd.OutOrStdout(), h)
	}
	return document.WriteCSV(cmd.OutOrStdout(), h)
}

const measuringHistory = "Measuring the history"

// historyForReport gives a folder's history. It gives nil where there is none, and says why unless that is to be expected.
func historyForReport(cmd *cobra.Command, flags *inputFlags, path string, profiler profile.Profiler) *history.History {
	absolute, _ := filepath.Abs(path)
	if info, err := os.Stat(path); err != nil || !info.IsDir() || git.Stamp(absolute) == "" {
		return nil
	}
	finder, _ := flags.finder() // the report has made one already
	h, err := history.Of(cmd.Context(), finder, path, profiler, history.Options{Progress: showProgress(cmd, measuringHistory)})
	if err != nil && !errors.Is(err, git.ErrNoRepository) && !errors.Is(err, git.ErrNoCommits) && !errors.Is(err, history.ErrNoJava) {
		warn(cmd, fmt.Sprint("the page has no history: ", err))
	}
	return h
}
