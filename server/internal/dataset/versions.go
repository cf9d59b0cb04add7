package dataset

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"

	"github.com/traitlens/traitlens/server/internal/project"
)

// gathered is the files of a submission so far. Students send in a zip beside its contents, or two versions
// of one, and to count both would make all their code a copy.
type gathered struct {
	files []project.File
	stems []string // of the folders and archives that they came from
}

// sameProgram is how many file names it takes to show that two archives hold one program. Exercises share a Main.java.
const sameProgram = 3

// add takes in the files of a folder or an archive, but for those that are there already. The newest come first.
func (r *reader) add(all *gathered, from part, files []project.File) {
	known := map[string][]project.File{}
	for _, file := range all.files {
		known[filepath.Base(file.Path)] = append(known[filepath.Base(file.Path)], file)
	}
	namesakes := func(file project.File) []project.File { return known[filepath.Base(file.Path)] }
	shared := 0
	for _, file := range files {
		shared += min(len(namesakes(file)), 1)
	}
	mostly := 2*shared > len(files)
	superseded := mostly && slices.Contains(all.stems, from.stem())
	differs := false
	for _, file := range files {
		if slices.ContainsFunc(namesakes(file), func(other project.File) bool { return sameBytes(file, other) }) {
			r.Strays["sent in twice"]++
		} else if superseded || mostly && shared >= sameProgram && namesakes(file) != nil {
			differs = true
		} else {
			all.files = append(all.files, file)
		}
	}
	if differs {
		r.note(path.Base(from.name), refusal(earlierVersion))
	}
	all.stems = append(all.stems, from.stem())
}

func sameBytes(a, b project.File) bool {
	ofA, _ := a.Bytes()
	ofB, _ := b.Bytes()
	return bytes.Equal(ofA, ofB)
}
