package clones

import (
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
)

type fileClones struct {
	fragments []measure.Record
	clones    []clone
}

var fragmentsIn = &measure.PerFile[[]measure.Record]{Compute: func(file *measure.Digest) []measure.Record {
	return slices.Collect(file.Records(fragments))
}}

// acrossFiles has the clones of each file. They are found again only in the files that share a shape with a changed one.
var acrossFiles = &measure.Derived[[]*fileClones]{Compute: func(project *measure.Project, earlier []*fileClones) []*fileClones {
	var changed, wanted shapes
	for _, change := range project.Changes {
		for file := range change.Versions() {
			changed.add(fragmentsIn.Of(file))
		}
	}
	files := measure.Carried(project, earlier)
	var stale []int
	for i, file := range files {
		if file == nil || slices.ContainsFunc(file.fragments, changed.mayHave) {
			files[i], stale = &fileClones{fragments: fragmentsIn.Of(project.Files[i].Digest)}, append(stale, i)
			wanted.add(files[i].fragments)
		}
	}
	firsts := originalsOf(project, files, wanted.mayHave)
	for _, i := range stale {
		files[i].clones = firsts.clonesAmong(slices.Values(files[i].fragments), project.Files[i].Path)
	}
	return files
}}

// allOriginals serves a text that is newer than its project.
var allOriginals = &measure.Derived[originals]{Compute: func(project *measure.Project, _ originals) originals {
	return originalsOf(project, acrossFiles.In(project), func(measure.Record) bool { return true })
}}

func originalsOf(project *measure.Project, files []*fileClones, wanted func(measure.Record) bool) originals {
	firsts := originals{}
	for i, file := range files {
		for _, r := range file.fragments {
			if wanted(r) && firsts[r.Key].fragment == nil {
				firsts[r.Key] = original{r.Data.(*fragment), project.Files[i].Path, r.Line, int32(r.Start)}
			}
		}
	}
	return firsts
}

// shapes is a set that can take a shape for another. It is far quicker to ask than a map, and is asked of every fragment.
type shapes [1 << 8]uint64

func (s *shapes) add(fragments []measure.Record) {
	for _, r := range fragments {
		s[uint8(r.Key>>6)] |= 1 << (r.Key % 64)
	}
}

func (s *shapes) mayHave(r measure.Record) bool { return s[uint8(r.Key>>6)]>>(r.Key%64)&1 == 1 }
