package workspace

import (
	"os"
	"path/filepath"

	"github.com/traitlens/traitlens/server/internal/project"
)

// SetWatched says whether DiskChanged will hear of every change. If not, each save and each opening of a file
// is the time to look for what else has changed.
func (w *Workspace) SetWatched(watched bool) { w.locked(func() { w.watched = watched }) }

// Saved follows a file that the editor wrote, open or not.
func (w *Workspace) Saved(path string) {
	w.locked(func() { w.diskChanged(path, locate(w.roots, path)) })
}

// DiskChanged follows files and folders that were created, changed or deleted.
func (w *Workspace) DiskChanged(paths ...string) { w.locked(func() { w.diskChanged(paths...) }) }

func (w *Workspace) diskChanged(paths ...string) {
	settings, starter := !w.watched, false
	for _, path := range paths {
		settings = settings || filepath.Base(path) == project.ConfigName
		folded := fold(path)
		for _, d := range w.documents {
			if affects(folded, fold(d.path)) {
				d.relocate()
			}
		}
		for key, config := range w.configs {
			if config.StarterPath != "" && affects(fold(config.StarterPath), folded) && (project.IsJava(path) || filepath.Ext(path) == "") {
				delete(w.configs, key)
				starter = true
			}
		}
	}
	if settings || starter {
		w.reloadConfigs()
	}
	w.forgetChangedCohorts(paths...)
	for _, f := range w.folders {
		f.request(work{touched: paths, rescan: settings || starter, remeasure: starter})
	}
}

// reloadConfigs gives each open document the project settings that now hold for it.
func (w *Workspace) reloadConfigs() {
	for _, d := range w.documents {
		if config := w.configFor(d.path); config != d.config {
			d.configure(config)
			d.debounce.Reset(soon)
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
