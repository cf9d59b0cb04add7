// Package workspace holds what an editor has open: documents, the index of each folder, and settings files.
// It schedules their analysis and publishes immutable snapshots. It knows no protocol and words no result.
//
// One lock guards all of its state, and nothing slower than a keystroke runs under it.
// docs/architecture.md has the threading model.
package workspace

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/project"
)

// Options configure a workspace.
type Options struct {
	Listener Listener
	// Debounce is how long typing must stop before the whole buffer is reparsed. Zero means 300 ms.
	Debounce time.Duration
	// Recover is deferred round all work in the background, so that a panic costs only that work.
	Recover func(*error)
}

// Workspace is safe for concurrent use.
type Workspace struct {
	options Options
	ctx     context.Context
	cancel  context.CancelFunc
	events  queue
	// reparsing lets one document reparse at a time. It is taken before mu.
	reparsing sync.Mutex
	// commitsDue wakes followCommits before its next poll.
	commitsDue chan struct{}

	mu        sync.Mutex
	settings  Settings
	watched   bool
	userModel *model.Model // nil for the built-in one
	modelFile fileStamp
	configs   map[string]loadedConfig // by the path of their file
	cohorts   map[project.Against]loadedCohort
	roots     []string
	folders   map[string]*folder // by root; each is made when a file in it is first opened
	documents []*Document
	revision  int64 // counts the changes to all documents
}

// New gives a workspace with no folders.
func New(options Options) *Workspace {
	if options.Debounce == 0 {
		options.Debounce = 300 * time.Millisecond
	}
	w := &Workspace{
		options: options,
		events:  queue{recover: options.Recover},
		configs: map[string]loadedConfig{},
		cohorts: map[project.Against]loadedCohort{},
		folders: map[string]*folder{},
	}
	w.ctx, w.cancel = context.WithCancel(context.Background())
	w.commitsDue = make(chan struct{}, 1)
	go w.followCommits()
	// It is read while the editor sends the first file, which leaves it the other core of two.
	go model.AmongStudents()
	return w
}

// Close stops all work and frees the documents.
func (w *Workspace) Close() {
	w.cancel()
	w.locked(func() {
		for _, d := range w.documents {
			d.free()
		}
		w.documents = nil
	})
}

// ChangeFolders removes and adds the folders that are taken for projects.
func (w *Workspace) ChangeFolders(removed, added []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, root := range removed {
		root = existing(root)
		w.roots = slices.DeleteFunc(w.roots, func(r string) bool { return r == root })
		if f := w.folders[root]; f != nil {
			f.stop()
			delete(w.folders, root)
		}
	}
	for _, root := range added {
		if root = existing(root); !slices.Contains(w.roots, root) {
			w.roots = append(w.roots, root)
		}
	}
	for _, d := range w.documents {
		d.relocate()
	}
	w.republish()
}

func (w *Workspace) locked(do func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	do()
}
