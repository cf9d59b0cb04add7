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

// Review gives the files' findings, and their profile together. It holds the text of only a few files at a time.
func (b Batch) Review(ctx context.Context) (*Review, error) {
	review, clones := &Review{}, new(measure.Index)
	members := make([]Member, 0, len(b.Files))
	err := Each(ctx, b.Progress, b.Files, Measure, func(file Measured) error {
		member := b.Keep(file.Path, file.Result)
		analysis.ProjectFile{Path: file.Path, Summary: file.Summary}.AddTo(clones)
		review.add(member, file, clones)
		members = append(members, member)
		return nil
	})
	if err != nil {
		return nil, err
	}
	review.Project = b.Project(members)
	review.decide()
	return review, nil
}

// EachFile profiles each file by itself. work runs on any core, and use gets its results in path order.
func EachFile[Result any](ctx context.Context, b Batch, work func(path string, p *Profile) Result, use func(Result) error) error {
	return Each(ctx, b.Progress, b.Files, func(file project.File) Result { return work(file.Path, b.File(file.Measure())) }, use)
}
