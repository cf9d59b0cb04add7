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

func sameFragments(before, after *measure.Digest) bool {
	return slices.Equal(fragmentsIn.Of(before), fragmentsIn.Of(after))
}

// acrossFiles has the clones of each file. They are found again only in the files that share a shape with a changed one.
var acrossFiles = &measure.Derived[[]*fileClones]{Compute: func(project *measure.Project, earlier []*fileClones) []*fileClones {
	var changed, wanted shapes
	for file := range project.Changed(sameFragments) {
		changed.add(fragmentsIn.Of(file))
	}
	files := measure.Carried(project, earlier)
	var stale []int
	for i, file := range files {
		if file == nil || changed.mayHaveAny(file.fragments) {
			files[i], stale = &fileClones{fragments: fragmentsIn.Of(project.Files[i].Digest)}, append(stale, i)
			wanted.add(files[i].fragments)
		}
	}
	firsts := originalsOf(project, files, &wanted)
	for _, i := range stale {
		files[i].clones = firsts.clonesAmong(slices.Values(files[i].fragments), i)
	}
	return files
}}

// allOriginals serves a text that is newer than its project.
var allOriginals = &measure.Derived[originals]{Compute: func(project *measure.Project, _ originals) originals {
	return originalsOf(project, acrossFiles.In(project), nil)
}}

// originalsOf takes the shapes that are wanted, or nil for all.
func originalsOf(project *measure.Project, files []*fileClones, wanted *shapes) originals {
	firsts := originals{}
	for i, file := range files {
		for j := range file.fragments {
			if r := &file.fragments[j]; (wanted == nil || wanted.mayHave(r.Key)) && firsts[r.Key].fragment == nil {
				firsts[r.Key] = numbered{original{r.Data.(*fragment), project.Files[i].Path, r.Line, int32(r.Start)}, i}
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

func (s *shapes) mayHave(shape uint64) bool { return s[uint8(shape>>6)]>>(shape%64)&1 == 1 }

func (s *shapes) mayHaveAny(fragments []measure.Record) bool {
	for i := range fragments {
		if s.mayHave(fragments[i].Key) {
			return true
		}
	}
	return false
}
