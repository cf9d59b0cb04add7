package profile

import (
	"context"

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

// Start calls it, unless it is nil.
func (p Progress) Start(steps int) (advance func(done int), finish func()) {
	if p == nil {
		return func(int) {}, func() {}
	}
	return p(steps)
}

// Each is project.InOrder with a step of progress for each item. progress can be nil.
func Each[Item, Result any](ctx context.Context, progress Progress, items []Item, work func(Item) Result, use func(Result) error) error {
	advance, finish := progress.Start(len(items))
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
	files := make([]*Prepared, 0, len(b.Files))
	err := Each(ctx, b.Progress, b.Files, func(file project.File) *Prepared { return b.Prepare(Measure(file)) }, func(file *Prepared) error {
		files = append(files, file)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return b.Decide(nil, files), nil
}

// EachFile profiles each file by itself. work runs on any core, and use gets its results in path order.
func EachFile[Result any](ctx context.Context, b Batch, work func(path string, p *Profile) Result, use func(Result) error) error {
	return Each(ctx, b.Progress, b.Files, func(file project.File) Result { return work(file.Path, b.File(file.Measure())) }, use)
}
