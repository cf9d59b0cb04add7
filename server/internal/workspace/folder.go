package workspace

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

// folder is a project. The workspace's lock guards it, and a goroutine of its own keeps its profile up to date.
type folder struct {
	root string
	stop context.CancelFunc
	wake chan struct{}

	failed  bool // it is too large or cannot be read
	pending work
	buffers map[*Document]buffer
	profile *profile.Profile // nil until it is indexed
	reread  func() Reread    // set with the profile
	history folderHistory
}

// buffer is an open document as it was last published.
type buffer struct {
	path     string
	result   *analysis.Result
	config   *project.Config
	revision int64
}

// work is what a folder's goroutine has yet to do.
type work struct {
	touched   []string // paths that changed on disk, which may be none of the project's concern
	rescan    bool     // look at every file's size and time
	aggregate bool     // an open buffer changed
}

func (f *folder) request(more work) {
	if f.failed {
		return
	}
	p := f.pending
	f.pending = work{append(p.touched, more.touched...), p.rescan || more.rescan, p.aggregate || more.aggregate}
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

func (f *folder) enter(d *Document, b buffer) {
	before := f.buffers[d]
	f.buffers[d] = b
	if before.revision != b.revision || before.config != b.config || before.path != b.path {
		f.request(work{aggregate: true})
	}
}

func (f *folder) leave(d *Document) {
	f.request(work{aggregate: true, touched: []string{f.buffers[d].path}})
	delete(f.buffers, d)
}

// folderOf gives the innermost folder whose walk would take a document, or nil.
func (w *Workspace) folderOf(d *Document) *folder {
	root := ""
	for _, r := range w.roots {
		if len(r) > len(root) && project.Contains(r, d.path) {
			root = r
		}
	}
	if root == "" || d.exclusion != nil || d.presence == gone || !project.IsJava(d.path) || !isProject(root) || project.LeftOut(root, d.path) {
		return nil
	}
	if w.folders[root] == nil {
		ctx, stop := context.WithCancel(w.ctx)
		f := &folder{root: root, stop: stop, wake: make(chan struct{}, 1), buffers: map[*Document]buffer{}}
		f.request(work{rescan: true})
		w.folders[root] = f
		go w.follow(ctx, f)
	}
	return w.folders[root]
}

// isProject rules out the home folder and those above it, which an editor opens for a lone file.
func isProject(root string) bool {
	if _, err := os.Stat(root); err != nil || filepath.Dir(root) == root {
		return false
	}
	home, _ := os.UserHomeDir() // with none, there is none to rule out
	for ; filepath.Dir(home) != home; home = filepath.Dir(home) {
		if sameFile(root, home) {
			return false
		}
	}
	return true
}

// follow is a folder's goroutine.
func (w *Workspace) follow(ctx context.Context, f *folder) {
	settings := func(path string) (config *project.Config) {
		w.locked(func() { config = w.configAt(path) })
		return config
	}
	files := &index{root: f.root, recover: w.options.Recover, settings: settings, progress: func(done, total int) {
		w.events.post(func() { w.options.Listener.Indexing(f.root, done, total) })
	}}
	for {
		select {
		case <-ctx.Done():
			return
		case <-f.wake:
		}
		started := time.Now()
		if err := w.update(ctx, f, files); err != nil && ctx.Err() == nil {
			w.events.post(func() { w.options.Listener.IndexFailed(err) })
			w.locked(func() {
				f.failed, f.profile = true, nil
				w.republish()
			})
			return
		}
		// Resting as long as it worked gathers a burst of events, and leaves a large project's cores to others.
		time.Sleep(min(time.Since(started), time.Second))
	}
}

// update does the pending work. It takes the lock only to fetch its inputs and to hand over the new profile.
func (w *Workspace) update(ctx context.Context, f *folder, files *index) error {
	defer w.options.Recover(nil)
	var (
		todo     work
		buffers  map[*Document]buffer
		profiler profile.Profiler
		before   *profile.Profile
	)
	w.locked(func() { todo, f.pending, profiler, before = f.pending, work{}, w.profiler(), f.profile })
	changed, err := files.update(ctx, todo, profiler)
	if err != nil || !changed && !todo.aggregate && before != nil {
		return err
	}
	w.locked(func() {
		buffers, f.pending.aggregate = maps.Clone(f.buffers), false
		profiler = profiler.Against(w.cohortOfLatest(buffers))
	})
	after, reread := files.aggregate(buffers, profiler)
	w.locked(func() {
		f.profile, f.reread = after, reread
		if after.Files() > 1 || before != nil && before.Files() > 1 { // a project of one file adds nothing to it
			w.republish()
		}
	})
	return nil
}
