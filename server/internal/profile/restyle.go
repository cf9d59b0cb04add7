package profile

import (
	"context"
	"fmt"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/server/internal/project"
)

// RestyleAll saves each file in the styles, and counts those that changed. One that fails is left as it was, and stops no other.
func RestyleAll(ctx context.Context, progress Progress, files []project.File, restyles []*measure.Restyle) (saved int, failures []error, err error) {
	type outcome struct {
		saved bool
		err   error
	}
	err = Each(ctx, progress, files, func(file project.File) (o outcome) {
		o.saved, o.err = restyleFile(file, restyles)
		return o
	}, func(o outcome) error {
		if saved += measure.OneIf(o.saved); o.err != nil {
			failures = append(failures, o.err)
		}
		return nil
	})
	return saved, failures, err
}

func restyleFile(file project.File, restyles []*measure.Restyle) (saved bool, err error) {
	// Starter code is restyled like the rest, but what a tool wrote is the tool's.
	if skip := file.Measure().Skipped; skip != nil && skip.Kind != analysis.StarterCode {
		if SkippedOnPurpose(skip) || skip.Kind == project.FolderLink {
			return false, nil
		}
		return false, fmt.Errorf("%s is left alone: %w", file.Path, skip)
	}
	return file.Rewrite(func(text []byte) ([]byte, error) { return analysis.Restyle(text, restyles...) })
}
