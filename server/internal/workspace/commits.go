package workspace

import (
	"context"
	"path/filepath"
	"time"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile/changes"
	"github.com/traitlens/traitlens/server/internal/profile/history"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/project/git"
)

const (
	// commitPoll is how often a new commit is looked for. Editors' watchers pass over .git.
	commitPoll = time.Second
	// gitTimeout is how long git may take over one file.
	gitTimeout = 10 * time.Second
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
		w.updateHistories()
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
			ctx, cancel := context.WithTimeout(w.ctx, gitTimeout)
			last.result = history.LastCommitted(ctx, project.File{Path: file.path, Config: file.config})
			cancel()
		}
		w.locked(func() {
			d.committed = last
			// A profile that is open in the editor can now say what changed.
			if snapshot := d.snapshot; last.result != nil && snapshot != nil && d.state == idle {
				w.events.post(func() { d.observer.Published(snapshot) })
			}
		})
	}
}
