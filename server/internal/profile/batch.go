package profile

import (
	"context"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/server/internal/project"
)

// Batch is files to measure as one project, on all cores.
type Batch struct {
	Profiler
	Paths    []string       // as the user named them
	Files    []project.File // the Java files in Paths, in path order; at least one
	Progress Progress
}

// Progress is called as a job of so many steps starts. The job reports to advance, and calls finish however it ends.
type Progress func(steps int) (advance func(done int), finish func())

// Each is project.InOrder with a step of progress for each item. progress can be nil.
func Each[Item, Result any](ctx context.Context, progress Progress, items []Item, work func(Item) Result, use func(Result) error) error {
	if progress == nil {
		return project.InOrder(ctx, items, work, use)
	}
	advance, finish := progress(len(items))
	defer finish()
	done := 0
	return project.InOrder(ctx, items, work, func(result Result) error {
		done++
		advance(done)
		return use(result)
	})
}

// Profile gives the profile of the files together, and spends no time on findings.
func (b Batch) Profile(ctx context.Context) (*Profile, error) {
	return b.aggregate(ctx, func(Member, Measured) {})
}

// Review is Profile with each file's findings. It holds the text of only a few files at a time.
func (b Batch) Review(ctx context.Context) (review *Review, err error) {
	review, clones := &Review{}, new(measure.Index)
	review.Project, err = b.aggregate(ctx, func(member Member, file Measured) {
		analysis.ProjectFile{Path: file.Path, Summary: file.Summary}.AddTo(clones)
		review.add(member, file, clones)
	})
	if err != nil {
		return nil, err
	}
	review.decide()
	return review, nil
}

// aggregate calls visit for each file in path order, before it lets go of the file's text.
func (b Batch) aggregate(ctx context.Context, visit func(Member, Measured)) (*Profile, error) {
	members := make([]Member, 0, len(b.Files))
	err := Each(ctx, b.Progress, b.Files, Measure, func(file Measured) error {
		member := b.Keep(file.Path, file.Result)
		visit(member, file)
		members = append(members, member)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return b.Project(members), nil
}
