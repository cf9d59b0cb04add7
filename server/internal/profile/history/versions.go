package history

import (
	"cmp"
	"context"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

// version is one text of a file. It is measured before its first moment, and forgotten after its last.
type version struct {
	file     project.File
	index    int // in the timeline's versions
	lastUse  int
	measured profile.Measured

	// The series of a file is handed from one of its versions to the next, which may be on another core.
	takes, gives chan *analysis.Series
}

// A series holds a parse tree, so few are kept: each only for a version that comes soon, and of a text that is not large.
const (
	seriesReach     = 128
	mostSeriesBytes = 128 << 10
)

// follow links a new version to the last one at its path, which can be nil.
func (v *version) follow(earlier *version) {
	if earlier != nil && v.index-earlier.index <= seriesReach {
		earlier.gives = make(chan *analysis.Series, 1)
		v.takes = earlier.gives
	}
}

func (v *version) measure(ctx context.Context) profile.Measured {
	if v.takes == nil && v.gives == nil {
		return profile.Measure(v.file)
	}
	series := new(analysis.Series)
	if v.takes != nil {
		select {
		case series = <-v.takes:
		case <-ctx.Done():
		}
	}
	file := v.file
	file.Series = series
	measured := profile.Measure(file)
	if v.gives == nil || measured.Skipped != nil || len(measured.Text.Bytes()) > mostSeriesBytes {
		series = new(analysis.Series)
	}
	if v.gives != nil {
		v.gives <- series
	}
	return measured
}

func (t *Timeline) eachVersion(ctx context.Context, options Options, use func(profile.Measured) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	work := func(v *version) profile.Measured { return v.measure(ctx) }
	if !options.OneCore {
		return profile.Each(ctx, options.Progress, t.versions, work, func(file profile.Measured) error {
			err := use(file)
			if err != nil {
				cancel(err) // a version may be waiting for one that will not be measured now
			}
			return err
		})
	}
	for _, v := range t.versions {
		if err := cmp.Or(use(work(v)), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}
