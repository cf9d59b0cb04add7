package workspace

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

// Settings are the editor's. A project's own are in its project.Config.
type Settings struct {
	NoTraits bool
	// Model is a file, from the first folder or from ~/. Empty means the built-in model.
	Model string
	// Untrusted keeps git away from the workspace.
	Untrusted bool
}

// Configure takes new settings, and reports whether they or the model's file have changed.
func (w *Workspace) Configure(settings Settings) (changed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	before, modelBefore := w.settings, w.userModel
	w.settings = settings
	w.loadModel()
	if settings == before && w.userModel == modelBefore {
		return false
	}
	for _, f := range w.folders {
		f.request(work{rescan: true})
	}
	w.republish()
	return true
}

// loadModel reads the user's model if its path or its file changed. Any fault leaves the built-in one.
func (w *Workspace) loadModel() {
	path := w.modelPath()
	stamp := stampOf(path)
	if stamp == w.modelFile {
		return
	}
	loaded, err := project.LoadExplainableModel(path)
	if err != nil {
		w.events.post(func() { w.options.Listener.ModelRefused(err) })
	}
	w.userModel, w.modelFile = loaded, stamp
}

func (w *Workspace) modelPath() string {
	path := strings.TrimSpace(w.settings.Model)
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		home, _ := os.UserHomeDir() // without one, the message names the path that was tried
		return filepath.Join(home, rest)
	}
	if path != "" && !filepath.IsAbs(path) && len(w.roots) > 0 {
		return filepath.Join(w.roots[0], path)
	}
	return path
}

func (w *Workspace) profiler() profile.Profiler {
	m := w.userModel
	if m == nil {
		m = model.AmongStudents()
	}
	return profile.New(m, w.settings.NoTraits)
}
