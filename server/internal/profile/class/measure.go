package class

import (
	"context"
	"maps"

	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// LeftOut is a submission that a summary does not count.
type LeftOut struct{ Path, Reason string }

// Measure sums up a class, a submission to a core. Those that are left out are listed apart, as a summary names no one.
func Measure(ctx context.Context, c *cohort.Cohort, found *dataset.Class, progress profile.Progress) (*Summary, []LeftOut, error) {
	summary, profiler := New(c), profile.Profiler{Cohort: c}
	maps.Copy(summary.FilesLeftOut, found.Strays)
	var leftOut []LeftOut
	next := found.Submissions
	err := profile.Each(ctx, progress, found.Submissions,
		func(submission dataset.Submission) *profile.Review {
			files := make([]profile.Measured, len(submission.Files))
			for i, file := range submission.Files {
				files[i] = profile.Measure(file)
			}
			return profiler.Review(files)
		},
		func(review *profile.Review) error {
			if reason := summary.Add(review); reason != "" {
				leftOut = append(leftOut, LeftOut{next[0].Path, reason})
			}
			next = next[1:]
			return nil
		})
	return summary, leftOut, err
}
