package workspace

import (
	"context"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/history"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/project/git"
)

// folderHistory is a folder's history, which is measured only once it has been asked for.
type folderHistory struct {
	historyInputs
	wanted   bool
	cancel   context.CancelFunc
	measured *history.History // nil until it is measured, and without one
}

// historyInputs is all that a history depends on.
type historyInputs struct {
	stamp    string
	config   fileStamp
	profiler profile.Profiler
}

func (a historyInputs) equal(b historyInputs) bool {
	return a.stamp == b.stamp && a.config == b.config && a.profiler.Equal(b.profiler)
}

// History gives that of the document's project, or nil. The first call starts to measure it, and the
// document is published again when that is done.
func (s *Snapshot) History() (h *history.History) {
	w := s.document.w
	w.locked(func() {
		if f := s.document.folder; f != nil && !w.settings.Untrusted {
			if h = f.history.measured; !f.history.wanted {
				f.history.wanted = true
				w.lookForCommits()
			}
		}
	})
	if h != nil && h.Latest.ShowsTraits() && (s.Project == nil || s.Project.NoTraits) {
		return nil // they were switched off since it was measured
	}
	return h
}

func (w *Workspace) updateHistories() {
	defer w.options.Recover(nil)
	inputs := map[*folder]historyInputs{}
	w.locked(func() {
		for _, f := range w.folders {
			if f.history.wanted && f.profile != nil && !w.settings.Untrusted {
				inputs[f] = historyInputs{profiler: f.profile.Profiler}
			}
		}
	})
	for f, in := range inputs {
		in.stamp, in.config = git.Stamp(f.root), stampOf(project.ConfigPath(f.root))
		w.locked(func() {
			if in.equal(f.history.historyInputs) {
				return
			}
			if f.history.cancel != nil {
				f.history.cancel()
			}
			ctx, cancel := context.WithCancel(w.ctx)
			f.history.historyInputs, f.history.cancel = in, cancel
			go w.measureHistory(ctx, f, in)
		})
	}
}

// measureHistory leaves the history out on any failure. The command says why.
func (w *Workspace) measureHistory(ctx context.Context, f *folder, in historyInputs) {
	defer w.options.Recover(nil)
	var h *history.History
	if in.stamp != "" {
		finder := project.Finder{Warn: func(error) {}} // the index tells of mistakes in the settings
		h, _ = history.Of(ctx, finder, f.root, in.profiler, history.Options{OneCore: true})
	}
	w.locked(func() {
		if ctx.Err() == nil && h != f.history.measured {
			f.history.measured = h
			w.republish()
		}
	})
}
