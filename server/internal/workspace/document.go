package workspace

import (
	"bytes"
	"os"
	"slices"
	"time"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/server/internal/project"
)

// Document is an open buffer. The workspace's lock guards it.
type Document struct {
	w        *Workspace
	observer Observer
	named    string // the path as the editor spelled it; empty unless it is a file on disk
	path     string // as a walk of its folder spells it
	presence presence

	state     state
	version   int32 // the editor's
	revision  int64 // unlike a version, never used twice
	engine    *analysis.Document
	opened    *analysis.Result  // the text as it was first measured
	committed *committed        // nil until git has been asked
	snapshot  *Snapshot         // nil once it is out of date
	skipped   analysis.SkipKind // why the last measurement was left out, if it was
	loss      *analysis.Skip    // why it is out of step

	config    *project.Config
	exclusion *analysis.Skip // set where config leaves the file out
	folder    *folder        // nil outside any project

	debounce   *time.Timer
	restsUntil time.Time // MeasureAhead does nothing before then
}

type state int

const (
	idle      state = iota
	typing          // edited since the last reparse
	outOfStep       // a change was lost, so the text is not the editor's
	closed
)

// presence says whether a document's file is on disk.
type presence int

const (
	unsaved presence = iota // it has not been there yet
	present
	gone // it was moved or deleted, so the buffer stands in for nothing
)

// Open measures a buffer, and keeps text. The path is empty for one that is no file on disk.
func (w *Workspace) Open(path string, version int32, text []byte, observer Observer) *Document {
	w.mu.Lock()
	defer w.mu.Unlock()
	d := &Document{w: w, observer: observer, named: path, path: locate(w.roots, path), version: version}
	w.diskChanged(true)
	d.presence, d.config = presenceOf(d.path, unsaved), w.configFor(d.path)
	d.configure(d.config)
	d.engine = analysis.Open(text, d.config.Options())
	d.opened = freeze(d.engine.Result().WithoutMarks())
	d.debounce = time.AfterFunc(soon, d.reparse)
	d.revise()
	w.documents = append(w.documents, d)
	return d
}

// Change puts Text in place of the span that Find gives or, without Find, of the whole text.
type Change struct {
	// Find sees the text as the changes before it left it. It runs under the lock.
	Find func(*source.Text) source.Span
	Text string
}

// Edit applies changes in order. Measuring waits until something needs it.
func (d *Document) Edit(version int32, changes ...Change) {
	d.w.mu.Lock()
	defer d.w.mu.Unlock()
	d.version = version
	d.revise()
	if d.state == idle {
		d.state = typing
	}
	for _, change := range changes {
		if text := d.engine.Text(); change.Find != nil {
			d.engine.Edit(source.Edit{Span: change.Find(text), Text: change.Text})
		} else {
			// Only the part that differs, so that an editor which sends whole texts is as quick as the others.
			d.engine.Edit(source.Difference(text.Bytes(), []byte(change.Text)))
			d.state = typing
		}
	}
	d.debounce.Reset(d.w.options.Debounce)
}

// MeasureAhead measures the edits so far, as lenses are steadiest when each edit is measured by itself.
// After a slow measurement it does nothing for five times as long.
func (d *Document) MeasureAhead() {
	d.w.mu.Lock()
	defer d.w.mu.Unlock()
	if start := time.Now(); start.After(d.restsUntil) {
		d.measure((*analysis.Document).Glance)
		d.restsUntil = start.Add(5 * (time.Since(start) - time.Millisecond))
	}
}

// LoseChange stops all figures and fixes, which would be wrong, until a change brings the whole text.
func (d *Document) LoseChange(why string) {
	d.w.mu.Lock()
	defer d.w.mu.Unlock()
	d.state, d.loss = outOfStep, &analysis.Skip{Kind: analysis.OverLimit, Detail: why}
	d.revise()
	d.debounce.Reset(soon)
}

// Close gives the file on disk its place in the project back.
func (d *Document) Close() {
	d.w.mu.Lock()
	defer d.w.mu.Unlock()
	d.w.documents = slices.DeleteFunc(d.w.documents, func(open *Document) bool { return open == d })
	d.free()
	d.moveTo(nil)
	d.w.events.post(d.observer.Closed)
}

func (d *Document) free() {
	d.state = closed
	d.debounce.Stop()
}

func (d *Document) revise() {
	d.w.revision++
	d.revision, d.snapshot = d.w.revision, nil
}

// configure measures the text under new project settings.
func (d *Document) configure(config *project.Config) {
	before := d.config
	d.config, d.snapshot, d.exclusion = config, nil, nil
	if d.path != "" && config.Excludes(d.path) {
		d.exclusion = project.ExcludedBySettings
	}
	if config.Starter != before.Starter {
		d.reopen()
		d.opened = analysis.File(d.opened.Text.Bytes(), d.config.Options())
	}
}

// relocate finds the file again, after a change to the folders or to its name on disk.
func (d *Document) relocate() {
	if path := locate(d.w.roots, d.named); path != d.path {
		d.path = path
		d.configure(d.w.configFor(path))
		d.debounce.Reset(soon)
	}
	d.checkPresence()
}

func (d *Document) checkPresence() {
	if now := presenceOf(d.path, d.presence); now != d.presence {
		d.presence, d.snapshot = now, nil
		d.debounce.Reset(soon)
	}
}

func presenceOf(path string, before presence) presence {
	if _, err := os.Stat(path); err == nil {
		return present
	}
	if before == unsaved {
		return unsaved
	}
	return gone
}

func (d *Document) reopen() {
	d.engine = analysis.Open(bytes.Clone(d.engine.Text().Bytes()), d.config.Options())
}

// measure brings the engine up to date with the edits so far. The result is valid until the lock is released.
func (d *Document) measure(read func(*analysis.Document) *analysis.Result) (result *analysis.Result) {
	defer func() {
		if result == nil { // the engine panicked, so its state cannot be trusted
			d.reopen()
		}
	}()
	result = read(d.engine)
	if d.state == outOfStep {
		result = d.loss.Result()
	} else if d.exclusion != nil {
		result = d.exclusion.Result()
	}
	before := d.skipped
	if d.skipped = ""; result.Skipped != nil {
		d.skipped = result.Skipped.Kind
	}
	if skip := result.Skipped; d.skipped == analysis.OverLimit && before != analysis.OverLimit {
		d.w.events.post(func() { d.observer.OverLimit(skip) })
	}
	return result
}
