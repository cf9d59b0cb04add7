package workspace

import (
	"time"

	"github.com/traitlens/traitlens/analysis"
)

// soon is the debounce where nobody is typing. It lets the first lenses go out ahead of the slower work.
const soon = 20 * time.Millisecond

// Republish has every document published again, as after a change to how it is shown.
func (w *Workspace) Republish() { w.locked(w.republish) }

func (w *Workspace) republish() {
	for _, d := range w.documents {
		d.snapshot = nil
		if d.state != typing {
			d.debounce.Reset(soon)
		}
	}
}

// reparse runs when the debounce ends. It parses the whole buffer off the lock, commits the result and publishes it.
// If an edit came meanwhile it publishes nothing, as that edit has started another debounce.
func (d *Document) reparse() {
	w := d.w
	defer w.options.Recover(nil)
	w.reparsing.Lock()
	defer w.reparsing.Unlock()

	var (
		engine   *analysis.Document // new settings can replace d.engine meanwhile
		job      *analysis.Reparse
		revision int64
	)
	w.locked(func() {
		if d.state == typing {
			d.state = idle
		}
		if d.state != closed {
			d.measure((*analysis.Document).Result)
			engine, job, revision = d.engine, d.engine.BeginReparse(), d.revision
		}
	})
	if job != nil {
		job.Run()
	}
	w.locked(func() {
		if job != nil && engine.Commit(job) {
			d.snapshot = nil
		}
		if d.state != closed && d.revision == revision {
			d.publish()
		}
	})
}

// publish hands a snapshot to the observer, and lets it stand in for the file in its project.
func (d *Document) publish() {
	d.w.lookAtCohortFiles()
	if d.committed == nil {
		d.w.lookForCommits()
	}
	snapshot := d.takeSnapshot()
	d.moveTo(d.w.folderOf(d))
	if d.folder != nil {
		d.folder.enter(d, buffer{d.path, snapshot.Result, d.config, d.revision})
	}
	d.w.events.post(func() { d.observer.Published(snapshot) })
}

// moveTo makes the document one of a folder's, or of none.
func (d *Document) moveTo(f *folder) {
	if f == d.folder {
		return
	}
	if d.folder != nil {
		d.folder.leave(d)
	}
	d.folder, d.snapshot = f, nil
}
