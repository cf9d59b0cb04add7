package clones

import (
	"iter"
	"slices"
	"sync"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
)

// A clone is a fragment with the same shape as an earlier one, its original.
type clone struct {
	source.Span
	*fragment
	ownLines int // its code lines, less one that it shares with the clone before
	original original
}

type original struct {
	*fragment
	file         int32 // its number in the project, or sameFile
	line, offset int32
}

const sameFile = -1

// location takes the project that the clone was found in.
func (o original) location(project *measure.Project) measure.Location {
	at := measure.Location{Line: int(o.line) + 1}
	if o.file != sameFile {
		at.Path = project.Files[o.file].Path
	}
	return at
}

// originals holds the first fragment of each shape.
type originals map[uint64]original

// Those of one file are gathered on every keystroke, so their memory is reused.
var spareOriginals = sync.Pool{New: func() any { return originals{} }}

// clonesIn gives the outermost clones of a file in text order. Their originals lie in it, or in so many files of a project.
func clonesIn(file *measure.Digest, project originals, earlierFiles int) iter.Seq[clone] {
	return func(yield func(clone) bool) {
		own := spareOriginals.Get().(originals)
		defer spareOriginals.Put(own)
		clear(own)
		lastEnd, lastLine := 0, -1 // of the latest clone
		for r := range file.Records(fragments) {
			first, known := project[r.Key]
			if !known || int(first.file) >= earlierFiles {
				first, known = own[r.Key]
			}
			f := r.Data.(*fragment)
			if !known {
				own[r.Key] = original{f, sameFile, r.Line, int32(r.Start)}
			} else if r.Start >= lastEnd {
				c := clone{r.Span, f, f.codeLines - measure.OneIf(int(r.Line) == lastLine), first}
				if lastEnd, lastLine = r.End, int(r.Line)+f.lines-1; !yield(c) {
					return
				}
			}
		}
	}
}

type projectClones struct {
	originals originals
	byFile    [][]clone
}

var acrossFiles = &measure.Derived[*projectClones]{Compute: func(project *measure.Project) *projectClones {
	all := &projectClones{make(originals, 4*len(project.Files)), make([][]clone, len(project.Files))}
	for i, file := range project.Files {
		for r := range file.Records(fragments) {
			if _, known := all.originals[r.Key]; !known {
				all.originals[r.Key] = original{r.Data.(*fragment), int32(i), r.Line, int32(r.Start)}
			}
		}
		all.byFile[i] = slices.Collect(clonesIn(file.Digest, all.originals, i))
	}
	return all
}}

// clonesOf takes a file that need not be the project's version of its path. The project can be nil.
func clonesOf(file measure.ProjectFile, project *measure.Project) []clone {
	if project == nil {
		return slices.Collect(clonesIn(file.Digest, nil, 0))
	}
	all := acrossFiles.In(project)
	earlierFiles, listed := project.Find(file.Path)
	if listed && project.Files[earlierFiles].Digest == file.Digest {
		return all.byFile[earlierFiles]
	}
	return slices.Collect(clonesIn(file.Digest, all.originals, earlierFiles))
}
