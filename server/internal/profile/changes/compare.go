package changes

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// Comparison is two versions of a file or a project: their profiles side by side, and what changed within.
type Comparison struct {
	*profile.Comparison
	*Changes
}

// Compare measures two batches of one path each, with the later one's profiler. Traits are off if they are off for either.
func Compare(ctx context.Context, before, after profile.Batch) (*Comparison, error) {
	after.NoTraits = before.NoTraits || after.NoTraits
	before.Profiler = after.Profiler
	var profiles [2]*profile.Profile
	var files [2][]File
	for side, b := range []profile.Batch{before, after} {
		review, err := b.Review(ctx)
		if err != nil {
			return nil, err
		}
		if first := review.Files[0]; review.Project.Files() == 0 {
			return nil, fmt.Errorf("nothing to compare in %s: %s is skipped: %w", strings.Join(b.Paths, ", "), first.Path, first.Skipped)
		}
		profiles[side], files[side] = review.Project, filesOf(b, review)
	}
	return &Comparison{profile.Compare(profiles[0], profiles[1]), Between(files[0], files[1])}, nil
}

func filesOf(b profile.Batch, review *profile.Review) []File {
	methods := map[string][]profile.RatedMethod{}
	for m := range review.Project.Methods() {
		methods[m.Path] = append(methods[m.Path], m)
	}
	files := make([]File, len(review.Files))
	for i, file := range review.Files {
		name, _ := filepath.Rel(b.Paths[0], file.Path) // "." for a file that is named outright
		files[i] = File{
			Path: file.Path, Name: filepath.ToSlash(name), Findings: file.Findings, Methods: methods[file.Path],
			Incomplete: file.UnreadLine > 0 || file.Skipped != nil && file.Skipped.Kind != analysis.StarterCode,
			Text: sync.OnceValue(func() *source.Text {
				if b.Files[i].Skip != nil {
					return source.New(nil)
				}
				text, _ := b.Files[i].Read() // what cannot be read has no findings either
				return source.New(text)
			}),
		}
	}
	return files
}

// InFile compares two texts of one file. Both are held to the same project.
func InFile(profiler profile.Profiler, options analysis.FindingOptions, before, after *analysis.Result) *Changes {
	version := func(result *analysis.Result) []File {
		file := File{Path: options.Path, Incomplete: result.Broken, Text: func() *source.Text { return result.Text }}
		file.Findings = profile.Locate(options.Path, result.Text, result.Findings(options))
		for _, d := range result.Declarations {
			if !d.IsType {
				file.Methods = append(file.Methods, profiler.Rate(d, result.Text.LineOf(d.NameSpan.Start)+1))
			}
		}
		return []File{file}
	}
	return Between(version(before), version(after))
}
