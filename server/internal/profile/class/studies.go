package class

import (
	"context"
	"fmt"
	"slices"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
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
			study, err := profile.Batch{Profiler: b.Profiler, Paths: []string{"."}, Files: withProblems(read)}.Study(ctx, name)
			if err != nil {
				return err
			}
			return use(name, study)
		},
		func(err error) error { return err })
}

// withProblems adds what could not be read as skipped files, so that the page says which code it lacks.
func withProblems(read dataset.Work) []project.File {
	files := slices.Clone(read.Files)
	for _, problem := range read.Problems {
		if problem.File != "" {
			files = append(files, project.UnreadableFile(problem.File, &analysis.Skip{Kind: analysis.SkipKind(problem.Reason)}))
		}
	}
	slices.SortFunc(files, project.ByPath)
	return files
}
