package workspace

import (
	"context"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

const (
	// maxEntries is the most files and folders in a folder that is taken for a project.
	maxEntries = 200_000
	// fewFiles are indexed before a progress bar could be read.
	fewFiles = 20
)

// index holds the summaries of a project's files on disk. It belongs to the folder's goroutine.
type index struct {
	root     string
	settings func(path string) *project.Config
	progress func(done, total int)
	recover  func(*error) // a panic over one file costs that file
	profiler profile.Profiler
	files    map[string]*indexed
	latest   *profile.Profile
}

type indexed struct {
	profile.Member
	folded string // its path
	file   fileStamp
	onDisk project.File
}

// update reads the files that are new or have changed, and reports whether the project's profile may have.
func (x *index) update(ctx context.Context, todo work, profiler profile.Profiler) (bool, error) {
	if !todo.rescan && !slices.ContainsFunc(todo.touched, x.concerns) {
		return false, nil
	}
	found, err := project.Finder{Load: x.settings, MaxEntries: maxEntries}.Find(ctx, x.root)
	if err != nil {
		return false, err
	}
	before, changed := x.files, !profiler.Equal(x.profiler)
	if changed && profiler.Needs().Text { // a model that reads text needs it kept
		before = nil
	}
	touched := map[string]bool{} // a change can keep the size and, on a coarse clock, the time
	for _, path := range todo.touched {
		touched[fold(path)] = true
	}
	x.profiler, x.files = profiler, make(map[string]*indexed, len(found))
	var stale []project.File
	for _, file := range found {
		entry := &indexed{folded: fold(file.Path), file: stampOf(file.Path), onDisk: file}
		if known := before[file.Path]; known != nil && !touched[known.folded] && known.file == entry.file && known.onDisk.Config == file.Config {
			entry = known
		} else {
			stale = append(stale, file)
		}
		x.files[file.Path] = entry
	}
	x.measure(ctx, stale)
	return changed || len(stale) > 0 || len(x.files) != len(before), ctx.Err()
}

// concerns reports whether a change at a path can affect the project's files. Most are a build's or git's.
func (x *index) concerns(path string) bool {
	if x.files[path] != nil {
		return true
	}
	if info, err := os.Stat(path); err == nil {
		return (info.IsDir() || project.IsJava(path)) && !project.LeftOut(x.root, path)
	}
	folded := fold(path)
	for _, known := range x.files {
		if affects(folded, known.folded) {
			return true
		}
	}
	return false
}

// measure takes half of the cores. The others are for keystrokes, the editor and the Java server.
func (x *index) measure(ctx context.Context, files []project.File) {
	shown, nextPercent := len(files) >= fewFiles, 0
	if shown {
		defer x.progress(len(files), len(files))
	}
	var workers errgroup.Group
	workers.SetLimit(max(1, runtime.GOMAXPROCS(0)/2))
	for done, file := range files {
		if ctx.Err() != nil {
			break
		}
		if percent := 100 * done / len(files); shown && percent >= nextPercent {
			nextPercent = percent + 5
			x.progress(done, len(files))
		}
		workers.Go(func() error {
			defer x.recover(nil)
			x.files[file.Path].Member = x.profiler.Keep(file.Path, file.Measure())
			return nil
		})
	}
	_ = workers.Wait() // none fails
}

// aggregate lets each open buffer stand in for its file. Traits are off if any file's settings have them off.
func (x *index) aggregate(documents map[*Document]buffer, profiler profile.Profiler) (*profile.Profile, func() Reread) {
	buffers := map[string]buffer{}
	for _, b := range documents { // of a file that is open under several names, the one edited last counts
		if b.revision > buffers[b.path].revision {
			buffers[b.path] = b
		}
	}
	members := make([]profile.Member, 0, len(x.files)+len(buffers))
	for path, file := range x.files {
		if _, open := buffers[path]; !open && file.Summary != nil {
			members = append(members, file.Member)
			profiler.NoTraits = profiler.NoTraits || file.onDisk.Config.NoTraits
		}
	}
	for path, b := range buffers {
		members = append(members, x.profiler.Keep(path, b.result))
		profiler.NoTraits = profiler.NoTraits || b.config.NoTraits
	}
	slices.SortFunc(members, func(a, b profile.Member) int { return project.ComparePaths(a.Path, b.Path) })
	x.latest = profiler.ProjectAfter(x.latest, members)
	return x.latest, x.reread(buffers, x.latest)
}
