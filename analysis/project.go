package analysis

import (
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
)

// Project is the aggregate of files. It is immutable.
type Project struct {
	Summary
	Files int            // those that were not skipped
	Index *measure.Index // for the findings that look across files

	aggregate *measure.Project
}

// ProjectFile is one file of a project.
type ProjectFile struct {
	Path string
	*Summary
}

// AddTo makes the file the next one of an index, unless it was skipped.
func (f ProjectFile) AddTo(index *measure.Index) {
	if f.Skipped == nil {
		index.Add(measure.ProjectFile{Path: f.Path, Digest: f.Digest})
	}
}

// NewProject sums files, which come in path order. Skipped files add nothing.
func NewProject(files []ProjectFile) *Project {
	var measured []measure.ProjectFile
	for _, file := range files {
		if file.Skipped == nil {
			measured = append(measured, measure.ProjectFile{Path: file.Path, Digest: file.Digest})
		}
	}
	project := style.Catalogue.Aggregate(measured)
	return &Project{Summary{Digest: &project.Digest}, len(measured), project.Index, project}
}

// Measured gives the files that were not skipped, in path order.
func (p *Project) Measured() []measure.ProjectFile { return p.aggregate.Files }
