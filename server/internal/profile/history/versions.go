package history

import (
	"context"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

// version is one text of a file. It is measured at its first moment.
type version struct {
	file  project.File // with the series that measured the version before, if that was kept
	id    string       // of its content
	index int          // in the timeline's versions
	names []*placed
	next  *version // the one that takes over its series
}

// A series holds a file's marks, so few are kept: each only for a version that comes soon, and of a text that is not large.
const (
	seriesReach     = 128
	mostSeriesBytes = 128 << 10
)

// follow links a new version to the last one at its path, which can be nil.
func (v *version) follow(earlier *version) {
	if earlier != nil && v.index-earlier.index <= seriesReach {
		earlier.next = v
	}
}

// prepare measures the version, and keeps what a review needs under each of its names.
func (v *version) prepare(profiler profile.Profiler) {
	file := v.file
	if v.file.Series = nil; file.Series == nil && v.next != nil {
		file.Series = new(analysis.Series)
	}
	measured := profile.Measure(file)
	if v.next != nil && len(measured.Text.Bytes()) <= mostSeriesBytes {
		v.next.file.Series = file.Series
	}
	for _, name := range v.names {
		measured.Path = name.path
		name.prepared = profiler.Prepare(measured)
	}
}

// fewVersions take less time to measure than to share out among the cores.
const fewVersions = 32

// prepareAll takes the new versions of one moment, and calls done after each.
func prepareAll(ctx context.Context, profiler profile.Profiler, versions []*version, oneCore bool, done func()) error {
	if !oneCore && len(versions) > fewVersions {
		work := func(v *version) any { v.prepare(profiler); return nil }
		return project.InOrder(ctx, versions, work, func(any) error { done(); return nil })
	}
	for _, v := range versions {
		if ctx.Err() != nil {
			break
		}
		v.prepare(profiler)
		done()
	}
	return ctx.Err()
}
