package workspace

import (
	"sync"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

// Measurement is a document's result, with what it takes to make profiles of it.
type Measurement struct {
	Result   *analysis.Result
	Profiler profile.Profiler
	Config   *project.Config
	// Project is immutable. It is nil until the folder is indexed under the present settings, and for a lone file.
	Project *profile.Profile
}

// Snapshot is a document at one moment, with the settings that then held. It is immutable, so it needs no lock.
type Snapshot struct {
	Measurement
	Version        int32
	Revision       int64  // unlike a version, never used twice
	Gone           bool   // its file was moved or deleted
	Root           string // of the project
	Options        analysis.Options
	FindingOptions analysis.FindingOptions

	// These do their work on the first call.
	Profile  func() *profile.Profile
	Moved    func() *profile.Comparison // since the file was opened
	Findings func() []analysis.Finding
	Advice   func() *profile.Advice
	// RereadProject is set with Project. It can take as long as reading the project.
	RereadProject func() Reread

	document *Document
}

// Borrow lends the present measurement without the copy that a snapshot costs, which is what a keystroke needs.
// Its Result is a Glance.
// read runs under the lock, so it must be quick, call nothing in the workspace, and keep nothing of Result.
func (d *Document) Borrow(read func(Measurement)) {
	d.w.locked(func() { read(d.measurement((*analysis.Document).Glance)) })
}

// Snapshot gives the document as it is now. Until something changes, it is the same one.
func (d *Document) Snapshot() *Snapshot {
	d.w.mu.Lock()
	defer d.w.mu.Unlock()
	return d.takeSnapshot()
}

// IsCurrent reports whether the document is still open, with this text.
func (s *Snapshot) IsCurrent() (current bool) {
	d := s.document
	d.w.locked(func() { current = d.state != closed && d.revision == s.Revision })
	return current
}

func (d *Document) measurement(read func(*analysis.Document) *analysis.Result) Measurement {
	m := Measurement{Result: d.measure(read), Config: d.config, Profiler: d.w.profiler().Against(d.w.cohortOf(d.config))}
	m.Profiler.NoTraits = m.Profiler.NoTraits || d.config.NoTraits
	if d.folder != nil {
		if p := d.folder.profile; p != nil && p.Files() > 1 && p.SameCohortAndModels(m.Profiler) && (p.NoTraits || !m.Profiler.NoTraits) {
			m.Project = p
		}
	}
	return m
}

func (d *Document) takeSnapshot() *Snapshot {
	if d.snapshot != nil {
		return d.snapshot
	}
	s := &Snapshot{
		Measurement:    d.measurement((*analysis.Document).Result),
		Version:        d.version,
		Gone:           d.presence == gone,
		Revision:       d.revision,
		Options:        d.config.Options(),
		FindingOptions: d.config.FindingOptions(),
		document:       d,
	}
	s.Result = freeze(s.Result)
	if d.folder != nil && d.folder.profile != nil {
		s.FindingOptions.Project, s.FindingOptions.Path = d.folder.profile.Project, d.path
		s.Root, s.RereadProject = d.folder.root, d.folder.reread
	}
	opened := d.opened
	s.Profile = sync.OnceValue(func() *profile.Profile { return s.Profiler.File(s.Result) })
	s.Moved = sync.OnceValue(func() *profile.Comparison {
		if opened.CodeLines == 0 { // in a new file everything has moved
			return nil
		}
		return profile.Compare(s.Profiler.File(opened), s.Profile())
	})
	s.Findings = sync.OnceValue(func() []analysis.Finding { return s.Result.Findings(s.FindingOptions) })
	s.Advice = sync.OnceValue(func() *profile.Advice { return s.Profile().Advice(s.Result, s.Findings()) })
	d.snapshot = s
	return s
}

// freeze gives a result that later edits leave alone. A text over a limit is too large to be worth a copy.
func freeze(result *analysis.Result) *analysis.Result {
	if result.Skipped != nil && result.Skipped.Kind == analysis.OverLimit {
		return result.Skipped.Result()
	}
	return result.Snapshot()
}
