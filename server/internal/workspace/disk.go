package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/server/internal/project"
)

// SetWatched says whether DiskChanged will hear of every change. If not, each save and each opening of a file
// is the time to look for what else has changed.
func (w *Workspace) SetWatched(watched bool) { w.locked(func() { w.watched = watched }) }

// Saved follows a file that the editor wrote, open or not.
func (w *Workspace) Saved(path string) {
	w.locked(func() { w.diskChanged(true, path, locate(w.roots, path)) })
}

// DiskChanged follows files and folders that were created, changed or deleted.
func (w *Workspace) DiskChanged(paths ...string) {
	w.locked(func() { w.diskChanged(!w.watched, paths...) })
}

// diskChanged, if thorough, also looks at what settings name: that can lie outside the folders that are watched.
func (w *Workspace) diskChanged(thorough bool, paths ...string) {
	settings, folded := !w.watched, make([]string, len(paths))
	for i, path := range paths {
		folded[i] = fold(path)
		settings = settings || filepath.Base(path) == project.ConfigName
	}
	w.forgetChangedCohorts(paths...)
	settings = w.forgetChangedConfigs(thorough, folded) || settings
	for _, d := range w.documents {
		own := fold(d.path)
		if slices.ContainsFunc(folded, func(path string) bool { return affects(path, own) }) {
			d.relocate()
			d.reloadConfig() // its folder may have come with settings
		} else if !w.watched {
			d.checkPresence()
		}
		if settings {
			d.reloadConfig()
		}
	}
	for _, f := range w.folders {
		if settings || len(paths) > 0 {
			f.request(work{touched: paths, rescan: settings})
		}
	}
}

// fileStamp changes when a file does.
type fileStamp struct {
	path           string
	size, modified int64
}

func stampOf(path string) fileStamp {
	stamp := fileStamp{path: path}
	if path == "" {
		return stamp
	}
	if info, err := os.Stat(path); err == nil {
		stamp.size, stamp.modified = info.Size(), info.ModTime().UnixNano()
	}
	return stamp
}

// stampOfSources changes when a Java file in a folder does. A file is stamped as itself.
func stampOfSources(path string) fileStamp {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return stampOf(path)
	}
	var (
		stamp   fileStamp
		names   strings.Builder
		entries int
	)
	_ = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch entries++; {
		case entries > project.MaxStarterEntries:
			return fs.SkipAll
		case err == nil && entry.IsDir() && name != "." && project.IsHidden(entry.Name()):
			return fs.SkipDir
		case project.IsJava(name):
			file := stampOf(filepath.Join(path, name))
			names.WriteString(name)
			stamp.size, stamp.modified = stamp.size+file.size, stamp.modified+file.modified
		}
		return nil
	})
	stamp.path = names.String()
	return stamp
}
