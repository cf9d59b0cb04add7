package workspace

import (
	"context"
	"path/filepath"
	"time"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/changes"
	"github.com/traitlens/traitlens/server/internal/profile/history"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/project/git"
)

const (
	// commitPoll is how often a new commit is looked for. Editors' watchers pass over .git.
	commitPoll = time.Second
	// gitPatience is how long git may take over one file.
	gitPatience = 10 * time.Second
)

// committed is a document's file as it is in the last commit. It is immutable.
type committed struct {
	committedFile
	result *analysis.Result // nil without a repository, or if the commit lacks the file
}

// committedFile is all that a committed depends on.
type committedFile struct {
	path, stamp string
	config      *project.Config
}

// past is a folder's history, which is measured only once it has been asked for.
type past struct {
	pastInputs
	wanted  bool
	cancel  context.CancelFunc
	history *history.History // nil until it is measured, and without one
}

// pastInputs is all that a history depends on.
type pastInputs struct {
	stamp    string
	config   fileStamp
	profiler profile.Profiler
}

func (a pastInputs) equal(b pastInputs) bool {
	return a.stamp == b.stamp && a.config == b.config && a.profiler.Equal(b.profiler)
}

// SinceCommit gives what changed since the last commit, or nil where that is not known. It never waits for git.
func (s *Snapshot) SinceCommit() *changes.Changes {
	var last *committed
	s.document.w.locked(func() {
		if !s.document.w.settings.Untrusted {
			last = s.document.committed
		}
	})
	if last != nil && last.stamp != git.Stamp(filepath.Dir(last.path)) {
		s.document.w.lookForCommits()
		return nil
	}
	if last == nil || last.result == nil || last.result.Skipped != nil || s.Result.Skipped != nil {
		return nil
	}
	return changes.InFile(s.Profiler, s.FindingOptions, last.result, s.Result)
}

// History gives that of the document's project, or nil. The first call starts to measure it, and the
// document is published again when that is done.
func (s *Snapshot) History() (h *history.History) {
	w := s.document.w
	w.locked(func() {
		if f := s.document.folder; f != nil && !w.settings.Untrusted {
			if h = f.past.history; !f.past.wanted {
				f.past.wanted = true
				w.lookForCommits()
			}
		}
	})
	if h != nil && h.Latest.ShowsTraits() && (s.Project == nil || s.Project.NoTraits) {
		return nil // they were switched off since it was measured
	}
	return h
}

func (w *Workspace) lookForCommits() {
	select {
	case w.commitsDue <- struct{}{}:
	default:
	}
}

// followCommits is the one goroutine that looks for new commits.
func (w *Workspace) followCommits() {
	poll := time.NewTicker(commitPoll)
	defer poll.Stop()
	for {
		select {
		case <-w.ctx.Done():
			return
		case <-poll.C:
		case <-w.commitsDue:
		}
		w.updateCommitted()
		w.updatePasts()
	}
}

func (w *Workspace) updateCommitted() {
	defer w.options.Recover(nil)
	files, known := map[*Document]committedFile{}, map[*Document]*committed{}
	w.locked(func() {
		for _, d := range w.documents {
			if d.path != "" && !w.settings.Untrusted {
				files[d], known[d] = committedFile{path: d.path, config: d.config}, d.committed
			}
		}
	})
	for d, file := range files {
		if file.stamp = git.Stamp(filepath.Dir(file.path)); known[d] != nil && known[d].committedFile == file {
			continue
		}
		last := &committed{committedFile: file}
		if file.stamp != "" { // on a Mac without git, running it opens a dialog
			ctx, cancel := context.WithTimeout(w.ctx, gitPatience)
			last.result = history.LastCommitted(ctx, project.File{Path: file.path, Config: file.config})
			cancel()
		}
		w.locked(func() { d.committed = last })
	}
}

func (w *Workspace) updatePasts() {
	defer w.options.Recover(nil)
	inputs := map[*folder]pastInputs{}
	w.locked(func() {
		for _, f := range w.folders {
			if f.past.wanted && f.profile != nil && !w.settings.Untrusted {
				inputs[f] = pastInputs{profiler: f.profile.Profiler}
			}
		}
	})
	for f, in := range inputs {
		in.stamp, in.config = git.Stamp(f.root), stampOf(project.ConfigPath(f.root))
		w.locked(func() {
			if in.equal(f.past.pastInputs) {
				return
			}
			if f.past.cancel != nil {
				f.past.cancel()
			}
			ctx, cancel := context.WithCancel(w.ctx)
			f.past.pastInputs, f.past.cancel = in, cancel
			go w.measurePast(ctx, f, in)
		})
	}
}

// measurePast leaves the history out on any failure. The command says why.
func (w *Workspace) measurePast(ctx context.Context, f *folder, in pastInputs) {
	defer w.options.Recover(nil)
	var h *history.History
	if in.stamp != "" {
		finder := project.Finder{Warn: func(error) {}} // the index tells of mistakes in the settings
		h, _ = history.Of(ctx, finder, f.root, in.profiler, history.Options{OneCore: true})
	}
	w.locked(func() {
		if ctx.Err() == nil && h != f.past.history {
			f.past.history = h
			w.republish()
		}
	})
}
