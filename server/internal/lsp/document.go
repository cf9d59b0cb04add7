package lsp

import (
	"bytes"
	"time"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
)

// document is an open buffer. The server's lock guards it.
type document struct {
	address
	named    string // the path as the client spelled it
	version  int32
	revision int64 // unlike a version, never used twice
	engine   *analysis.Document
	config   *project.Config
	project  *openProject // nil outside any
	timer    *time.Timer  // for the next pause
	typing   bool         // edited since the last
	// restsUntil is when a change is next measured unasked.
	restsUntil time.Time

	// opened is the text as it was first measured.
	opened *analysis.Result
	loneCR bool // the client keeps lone CRs within lines, and has sent one
	// excluded is set by the project's settings, and outOfStep once a change was lost.
	excluded, outOfStep bool
	// measuring stays set after a panic in the engine, which then starts afresh.
	measuring bool
	overLimit bool
	closed    bool

	view    *view // nil once it is out of date
	titles  methodTitles
	shown   uint64 // the hash of the lenses that the client has, or was told to ask for
	flagged uint64 // the hash of its diagnostics
}

// configure measures the text under new project settings.
func (d *document) configure(config *project.Config) {
	before := d.config
	d.config, d.view = config, nil
	d.excluded = d.path != "" && config.Excludes(d.path)
	if config.Starter != before.Starter {
		d.reopen()
		d.opened = analysis.File(d.opened.Text.Bytes(), d.options())
	}
}

func (d *document) options() analysis.Options { return analysis.Options{Starter: d.config.Starter} }

func (d *document) reopen() {
	fresh := analysis.Open(bytes.Clone(d.engine.Text().Bytes()), d.options())
	d.engine.Close()
	d.engine = fresh
}

func (d *document) close() {
	d.closed = true
	d.timer.Stop()
	d.engine.Close()
}

// measure brings the engine up to date with the edits so far.
func (s *server) measure(d *document) *analysis.Result {
	if d.measuring {
		d.reopen()
	}
	d.measuring = true
	result := d.engine.Result()
	d.measuring = false

	skip := result.Skipped
	switch {
	case d.outOfStep:
		skip = &analysis.Skip{Kind: analysis.OverLimit, Detail: tooLarge + "; close the file and open it again"}
	case d.excluded:
		skip = &analysis.Skip{Kind: project.Excluded, Detail: "by " + project.ConfigName}
	}
	overLimit := skip != nil && skip.Kind == analysis.OverLimit
	if overLimit && !d.overLimit {
		s.warn(d.name + ": " + render.Skipped(skip) + ".")
	}
	d.overLimit = overLimit
	if skip != result.Skipped {
		return unmeasured(skip)
	}
	return result
}

// snapshot gives a result that later edits leave alone. A text over a limit is too large to be worth a copy.
func snapshot(result *analysis.Result) *analysis.Result {
	if result.Skipped != nil && result.Skipped.Kind == analysis.OverLimit {
		return unmeasured(result.Skipped)
	}
	return result.Snapshot()
}

func unmeasured(skip *analysis.Skip) *analysis.Result { return project.File{Skip: skip}.Measure() }

func (s *server) profiler(d *document) profile.Profiler {
	return profile.Profiler{Model: s.model(), NoTraits: !s.settings.traits || d.config.NoTraits}
}

// projectProfile is nil until the project is indexed under the present settings, and where it has only one file.
func (s *server) projectProfile(d *document) *profile.Profile {
	if d.project == nil || d.project.profile == nil {
		return nil
	}
	p := d.project.profile
	if p.Files() < 2 || p.Model != s.model() || s.profiler(d).NoTraits && !p.NoTraits {
		return nil
	}
	return p
}
