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

// appendClones adds the outermost clones among a file's fragments to a list, in text order, and the other shapes to
// the originals. Where the file has a number in a project, the originals of that project's earlier files count too.
func (own originals) appendClones(clones []clone, fragments iter.Seq[measure.Record], file int32, project originals) []clone {
	lastEnd, lastLine := 0, -1 // of the latest clone
	for r := range fragments {
		first, known := project[r.Key]
		if !known || first.file >= file {
			if first, known = own[r.Key]; first.file == file {
				first.file = sameFile
			}
		}
		if f := r.Data.(*fragment); !known {
			own[r.Key] = original{f, file, r.Line, int32(r.Start)}
		} else if r.Start >= lastEnd {
			clones = append(clones, clone{r.Span, f, f.codeLines - measure.OneIf(int(r.Line) == lastLine), first})
			lastEnd, lastLine = r.End, int(r.Line)+f.lines-1
		}
	}
	return clones
}

type projectClones struct {
	originals originals
	all       []clone
	starts    []int // in all, of each file's, and then its length
}

var fragmentsIn = &measure.PerFile[[]measure.Record]{Compute: func(file *measure.Digest) []measure.Record {
	return slices.Collect(file.Records(fragments))
}}

var acrossFiles = &measure.Derived[*projectClones]{Compute: func(project *measure.Project) *projectClones {
	n := 0
	for _, file := range project.Files {
		n += len(fragmentsIn.Of(file.Digest))
	}
	found := &projectClones{make(originals, n), make([]clone, 0, n/4), make([]int, 1, 1+len(project.Files))}
	for i, file := range project.Files {
		found.all = found.originals.appendClones(found.all, slices.Values(fragmentsIn.Of(file.Digest)), int32(i), nil)
		found.starts = append(found.starts, len(found.all))
	}
	return found
}}

// clonesOf takes a file that need not be the project's version of its path. The project can be nil.
func clonesOf(file measure.ProjectFile, project *measure.Project) []clone {
	var earlier originals
	var number int
	if project != nil {
		found := acrossFiles.In(project)
		var listed bool
		if number, listed = project.Find(file.Path); listed && project.Files[number].Digest == file.Digest {
			return found.all[found.starts[number]:found.starts[number+1]]
		}
		earlier = found.originals
	}
	own := spareOriginals.Get().(originals)
	defer spareOriginals.Put(own)
	clear(own)
	return own.appendClones(nil, file.Records(fragments), int32(number), earlier)
}
