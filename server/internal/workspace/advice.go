package workspace

import (
	"slices"
	"sync"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

// mostAdvisedFiles bounds the wait for a project's next steps, which rest on findings that the index does not keep.
const mostAdvisedFiles = 300

// advice gives a function that reads the files again when it is first called. It gives nil for a project that is too large.
func (x *index) advice(buffers map[string]buffer, profiler profile.Profiler) func() *profile.Advice {
	if len(x.files) > mostAdvisedFiles {
		return func() *profile.Advice { return nil }
	}
	var closed []project.File
	for path, file := range x.files {
		if _, open := buffers[path]; !open && file.Summary != nil {
			closed = append(closed, file.onDisk)
		}
	}
	return sync.OnceValue(func() *profile.Advice {
		var files []profile.Measured
		for _, file := range closed {
			files = append(files, profile.Measure(file))
		}
		for path, b := range buffers {
			files = append(files, profile.Measured{Path: path, Result: b.result, Options: b.config.FindingOptions()})
		}
		slices.SortFunc(files, func(a, b profile.Measured) int { return project.ComparePaths(a.Path, b.Path) })
		return profiler.Review(files).Advice()
	})
}
