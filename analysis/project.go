package analysis

import (
	"iter"
	"path/filepath"
	"slices"

	"github.com/traitlens/traitlens/analysis/feature"
)

// Project is the sum of files. It is immutable.
type Project struct {
	Summary
	Files int // those that were not skipped

	pool  *feature.Pool
	paths []string
	index map[string]int // of each path in paths
}

// ProjectFile is one file of a project.
type ProjectFile struct {
	Path string
	*Summary
}

// NewProject sums files, which come in path order. Skipped files add nothing.
func NewProject(files []ProjectFile) *Project {
	p := &Project{index: make(map[string]int, len(files))}
	var digests []*feature.Digest
	for _, file := range files {
		if file.Skipped == nil {
			p.index[file.Path] = len(p.paths)
			p.paths, digests = append(p.paths, file.Path), append(digests, file.digest)
		}
	}
	p.pool = feature.NewPool(digests)
	p.Summary, p.Files = *summaryOf(&p.pool.Digest), len(digests)
	return p
}

// HasCopies reports whether a file of the project holds a copy of code in an earlier one.
func (p *Project) HasCopies(path string) bool {
	i, ok := p.index[path]
	return ok && p.pool.HasCopies(i)
}

// copies gives the copies in a file that stands at a path, each with the path of its original if that is another.
func (p *Project) copies(file *feature.File, path string) iter.Seq2[feature.Lapse, string] {
	i, ok := p.index[path]
	if !ok {
		i, _ = slices.BinarySearch(p.paths, path)
	}
	// The way from one file to the other is short, and tells apart two files of one name.
	name := func(other int) string {
		if relative, err := filepath.Rel(filepath.Dir(path), p.paths[other]); err == nil {
			return filepath.ToSlash(relative)
		}
		return p.paths[other]
	}
	return func(yield func(feature.Lapse, string) bool) {
		for lapse, other := range p.pool.Copies(file, i, name) {
			original := ""
			if other >= 0 {
				original = p.paths[other]
			}
			if !yield(lapse, original) {
				return
			}
		}
	}
}
