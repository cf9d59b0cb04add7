package lsp

import (
	"context"
	"fmt"
	"maps"
	"time"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
)

// openProject is a workspace folder. The server's lock guards it, and a goroutine of its own keeps it up to date.
type openProject struct {
	root string
	stop context.CancelFunc
	wake chan struct{}

	failed  bool // it is too large or cannot be read
	wanted  work
	buffers map[*document]buffer

	profile *profile.Profile // nil until it is indexed
	title   protocol.LSPAny  // of its lens, encoded
}

// buffer is an open document as its last pause found it.
type buffer struct {
	path     string
	result   *analysis.Result
	config   *project.Config
	revision int64
}

// work is what a project's goroutine has yet to do.
type work struct {
	touched   []string // paths that changed on disk, which may be none of the project's concern
	rescan    bool     // look at every file's size and time
	remeasure bool     // and read them all again
	sum       bool     // an open buffer changed
}

func (p *openProject) request(add func(*work)) {
	if p.failed {
		return
	}
	add(&p.wanted)
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

func (p *openProject) enter(d *document, b buffer) {
	before := p.buffers[d]
	p.buffers[d] = b
	if before.revision != b.revision || before.config != b.config || before.path != b.path {
		p.request(func(w *work) { w.sum = true })
	}
}

// leave gives the file on disk its place back.
func (p *openProject) leave(d *document) {
	path := p.buffers[d].path
	delete(p.buffers, d)
	p.request(func(w *work) { w.sum, w.touched = true, append(w.touched, path) })
}

func (s *server) startProject(root string) *openProject {
	ctx, stop := context.WithCancel(s.ctx)
	p := &openProject{root: root, stop: stop, wake: make(chan struct{}, 1), buffers: map[*document]buffer{}}
	p.request(func(w *work) { w.rescan = true })
	files := &index{root: root, survive: s.survive, warn: func(err error) { s.locked(func() { s.warnOfConfig(err) }) }}
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-p.wake:
			}
			started := time.Now()
			if err := s.update(ctx, p, files); err != nil && ctx.Err() == nil {
				s.locked(func() {
					p.failed, p.profile = true, nil
					s.warn(fmt.Sprintf("no project profile: %v.", err))
					s.renew()
				})
				return
			}
			// Resting as long as it worked gathers a burst of events, and leaves a large project's cores to others.
			time.Sleep(min(time.Since(started), time.Second))
		}
	}()
	return p
}

func (s *server) update(ctx context.Context, p *openProject, files *index) error {
	defer s.survive(nil)
	var (
		todo     work
		buffers  map[*document]buffer
		profiler profile.Profiler
		before   *profile.Profile
	)
	s.locked(func() {
		todo, p.wanted = p.wanted, work{}
		profiler, before = profile.Profiler{Model: s.model(), NoTraits: !s.settings.traits}, p.profile
	})
	changed, err := files.update(ctx, todo, profiler, s.progress)
	if err != nil || !changed && !todo.sum && before != nil {
		return err
	}
	s.locked(func() { buffers, p.wanted.sum = maps.Clone(p.buffers), false })
	sum := files.sum(buffers)
	title := encode(protocol.String(render.ProjectLens(sum)))
	s.locked(func() {
		p.profile, p.title = sum, title
		if sum.Files() > 1 || before != nil && before.Files() > 1 { // a project of one file adds nothing to it
			s.renew()
		}
	})
	return nil
}
