package class

import (
	"context"
	"fmt"

	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// Studies reads the class again, and gives use the study of each submission that has code to review, under its name.
// A study is made from its own submission and the cohort alone, and is let go at once. use runs on any core.
func (b Batch) Studies(ctx context.Context, notes Notes, use func(name string, study *profile.Study) error) error {
	return eachRead(ctx, b,
		func(name string, read dataset.Work) error {
			if notes.Unmeasured[name] != nil {
				return nil
			}
			if len(read.Files) == 0 {
				return fmt.Errorf("the files of %s went away while the class was read", name)
			}
			study, err := profile.Batch{Profiler: b.Profiler, Paths: []string{"."}, Files: read.Files}.Study(ctx, name)
			if err != nil {
				return err
			}
			return use(name, study)
		},
		func(err error) error { return err })
}
