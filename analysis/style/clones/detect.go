package clones

import (
	"iter"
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
	path         string // empty in the clone's own file
	line, offset int32
}

func (o original) location() measure.Location {
	return measure.Location{Path: o.path, Line: int(o.line) + 1}
}

// originals holds the first fragment of each shape.
type originals map[uint64]numbered

// numbered is an original with the number of its file, which a clone does not keep, as it changes between versions.
type numbered struct {
	original
	file int
}

// Those of one file are gathered on every keystroke, so their memory is reused.
var spareOriginals = sync.Pool{New: func() any { return originals{} }}

// clonesAmong gives the outermost clones among a file's fragments, in text order.
// Of the project's originals, those in so many earlier files count.
func (project originals) clonesAmong(fragments iter.Seq[measure.Record], earlierFiles int) (clones []clone) {
	own := spareOriginals.Get().(originals)
	defer spareOriginals.Put(own)
	clear(own)
	lastEnd, lastLine := 0, -1 // of the latest clone
	for r := range fragments {
		first, known := project[r.Key]
		if !known || first.file >= earlierFiles {
			first, known = own[r.Key]
		}
		if f := r.Data.(*fragment); !known {
			own[r.Key] = numbered{original: original{f, "", r.Line, int32(r.Start)}}
		} else if r.Start >= lastEnd {
			clones = append(clones, clone{r.Span, f, f.codeLines - measure.OneIf(int(r.Line) == lastLine), first.original})
			lastEnd, lastLine = r.End, int(r.Line)+f.lines-1
		}
	}
	return clones
}

// clonesOf takes a file that need not be its project's version.
func clonesOf(file *measure.Digest, around *measure.Surroundings) []clone {
	var project originals
	number, listed := around.Listed()
	if listed == file {
		return acrossFiles.In(around.Project)[number].clones
	} else if around.Project != nil {
		project = allOriginals.In(around.Project)
	}
	return project.clonesAmong(file.Records(fragments), number)
}
