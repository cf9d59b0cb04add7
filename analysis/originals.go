package analysis

import (
	"iter"
	"path/filepath"
	"slices"

	"github.com/traitlens/traitlens/analysis/feature"
)

// Originals remembers where code first stood among files, so that later ones can be searched for copies of it.
type Originals struct {
	origins feature.Origins
	paths   []string
	index   map[string]int // of each path in paths
}

// NewOriginals starts with no files.
func NewOriginals() *Originals {
	return &Originals{origins: feature.Origins{}, index: map[string]int{}}
}

// Add takes in the next file in path order.
func (o *Originals) Add(file ProjectFile) {
	if file.Skipped == nil {
		o.origins.Add(file.digest, o.number(file.Path))
	}
}

func (o *Originals) number(path string) int {
	o.index[path], o.paths = len(o.paths), append(o.paths, path)
	return o.index[path]
}

// copies gives the copies in a file that stands at a path, each with the path of its original if that is another.
func (o *Originals) copies(file *feature.File, path string) iter.Seq2[feature.Lapse, string] {
	i, ok := o.index[path]
	if !ok {
		i, _ = slices.BinarySearch(o.paths, path)
	}
	// The way from one file to the other is short, and tells apart two files of one name.
	name := func(other int) string {
		if relative, err := filepath.Rel(filepath.Dir(path), o.paths[other]); err == nil {
			return filepath.ToSlash(relative)
		}
		return o.paths[other]
	}
	return func(yield func(feature.Lapse, string) bool) {
		for lapse, other := range o.origins.Copies(file, i, name) {
			original := ""
			if other >= 0 {
				original = o.paths[other]
			}
			if !yield(lapse, original) {
				return
			}
		}
	}
}
