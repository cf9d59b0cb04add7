package analysis

import (
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
)

// Project is the aggregate of files. It is immutable.
type Project struct {
	Summary
	Files int // those that were not skipped

	aggregate *measure.Project
}

// ProjectFile is one file of a project.
type ProjectFile struct {
	Path string
	*Summary
}

// NewProject sums files, which come in path order. Skipped files add nothing.
func NewProject(files []ProjectFile) *Project { return new(Project).Next(files) }

// Next is NewProject for the next version of a project, which is quicker where few files changed.
func (p *Project) Next(files []ProjectFile) *Project {
	measured := make([]measure.ProjectFile, 0, len(files))
	for _, file := range files {
		if file.Skipped == nil {
			measured = append(measured, measure.ProjectFile{Path: file.Path, Digest: file.Digest})
		}
	}
	project := style.Catalogue.Aggregate(measured, p.aggregate)
	return &Project{Summary{Digest: project.Digest}, len(measured), project}
}

// WithoutFiles keeps only its values and the number of its files, and lets go of their memory.
func (p *Project) WithoutFiles() *Project { return &Project{p.Summary, p.Files, nil} }

// Aggregate is the project as topics read it.
func (p *Project) Aggregate() *measure.Project { return p.aggregate }

// Measured gives the files that were not skipped, in path order.
func (p *Project) Measured() []measure.ProjectFile {
	if p.aggregate == nil {
		return nil
	}
	return p.aggregate.Files
}
