package profile

import (
	"context"
	"slices"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/project"
)

// maxFixRounds is ample: a round calls for another only where its fixes gave the project a steady habit.
const maxFixRounds = 5

// Fixed is what came of fixing a batch.
type Fixed struct {
	*Review          // of the files as they now stand
	Saved   []string // the paths of those that changed, in path order
	Errors  []error  // one for each file that could not be changed
}

// Fix saves each file with all the fixes that lose no text. One that does not parse or cannot be saved
// is left as it was, and stops no other.
func (b Batch) Fix(ctx context.Context) (fixed Fixed, err error) {
	failed := make([]error, len(b.Files))
	for round, changed := 0, true; changed; round++ {
		if fixed.Review, err = b.Review(ctx); err != nil {
			return fixed, err
		}
		var todo []int
		for i, file := range fixed.Files {
			if round < maxFixRounds && failed[i] == nil && file.fixable() > 0 {
				todo = append(todo, i)
			}
		}
		changed = false
		err = project.InOrder(ctx, todo, func(i int) (saved string) {
			saved, failed[i] = fixFile(b.Files[i], fixed.Project.Project)
			return saved
		}, func(saved string) error {
			if saved != "" {
				changed, fixed.Saved = true, append(fixed.Saved, saved)
			}
			return nil
		})
		if err != nil {
			return fixed, err
		}
	}
	slices.SortFunc(fixed.Saved, project.ComparePaths)
	fixed.Saved, fixed.Errors = slices.Compact(fixed.Saved), slices.DeleteFunc(failed, func(err error) bool { return err == nil })
	return fixed, nil
}

// fixFile gives the file's path if it changed.
func fixFile(file project.File, in *analysis.Project) (saved string, err error) {
	options := file.Config.FindingOptions()
	options.Project, options.Path = in, file.Path
	changed, err := file.Rewrite(func(text []byte) ([]byte, error) {
		return analysis.File(text, file.Config.Options()).FixAll(options), nil
	})
	if changed {
		saved = file.Path
	}
	return saved, err
}

// CountFindings gives their number, and how many of them Fix takes on.
func (r *Review) CountFindings() (found, fixable int) {
	for _, file := range r.Files {
		found, fixable = found+len(file.Findings), fixable+file.fixable()
	}
	return found, fixable
}

func (file ReviewedFile) fixable() (n int) {
	for _, f := range file.Findings {
		if f.Fixable() && file.UnreadLine == 0 {
			n++
		}
	}
	return n
}
