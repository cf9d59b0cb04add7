package analysis

import "github.com/traitlens/traitlens/analysis/feature"

// Project is the sum of files. It is immutable.
type Project struct {
	Summary
	Files     int // those that were not skipped
	Originals *Originals
}

// ProjectFile is one file of a project.
type ProjectFile struct {
	Path string
	*Summary
}

// NewProject sums files, which come in path order. Skipped files add nothing.
func NewProject(files []ProjectFile) *Project {
	originals := NewOriginals()
	var digests []*feature.Digest
	for _, file := range files {
		if file.Skipped == nil {
			originals.number(file.Path)
			digests = append(digests, file.digest)
		}
	}
	pool := feature.NewPool(digests)
	originals.origins = pool.Origins
	return &Project{*summaryOf(&pool.Digest), len(digests), originals}
}
