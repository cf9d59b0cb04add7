package workspace

import (
	"slices"
	"sync"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

// Reread is what the index does not keep of a project, as it takes the files' text.
type Reread struct {
	// Files are in path order. Of a large project they are only those that hold a maximum, and Advice is nil.
	Files  []profile.Measured
	Advice *profile.Advice
}

// mostRereadFiles bounds the wait.
const mostRereadFiles = 300

// reread gives a function that reads the files of a profile again when it is first called.
func (x *index) reread(buffers map[string]buffer, p *profile.Profile) func() Reread {
	whole := len(x.files) <= mostRereadFiles
	var closed []project.File
	for path, file := range x.files {
		if _, open := buffers[path]; !open && file.Summary != nil && len(closed) < mostRereadFiles && (whole || p.HoldsAMaximum(file.Summary)) {
			closed = append(closed, file.onDisk)
		}
	}
	return sync.OnceValue(func() (r Reread) {
		for _, file := range closed {
			r.Files = append(r.Files, profile.Measure(file))
		}
		for path, b := range buffers {
			r.Files = append(r.Files, profile.Measured{Path: path, Result: b.result, Options: b.config.FindingOptions()})
		}
		slices.SortFunc(r.Files, func(a, b profile.Measured) int { return project.ComparePaths(a.Path, b.Path) })
		if whole {
			r.Advice = p.Review(r.Files).Advice()
		}
		return r
	})
}
