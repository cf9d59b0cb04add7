package lsp

import (
	"sync"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// view is a document at one moment, with the settings that then held. It is immutable, so it needs no lock.
type view struct {
	address
	version  int32
	revision int64
	client   client
	loneCR   bool
	result   *analysis.Result
	profiler profile.Profiler
	options  analysis.Options
	project  *profile.Profile // nil where there is none to show
	root     string           // of the project

	showsFindings  bool
	findingOptions analysis.FindingOptions

	// These do their work on the first call.
	profile  func() *profile.Profile
	moved    func() *profile.Comparison // since the file was opened
	findings func() []analysis.Finding
}

func (s *server) view(d *document) *view {
	if d.view != nil {
		return d.view
	}
	v := &view{
		address:        d.address,
		version:        d.version,
		revision:       d.revision,
		client:         s.client,
		loneCR:         d.loneCR,
		result:         snapshot(s.measure(d)),
		profiler:       s.profiler(d),
		options:        d.options(),
		project:        s.projectProfile(d),
		findingOptions: analysis.FindingOptions{Disabled: d.config.Disable},
	}
	v.showsFindings = s.settings.findings && d.editable && v.result.Skipped == nil
	if d.project != nil && d.project.profile != nil {
		v.findingOptions.Originals, v.findingOptions.Path = d.project.profile.Project.Originals, d.path
		v.root = d.project.root
	}
	opened := d.opened
	v.profile = sync.OnceValue(func() *profile.Profile { return v.profiler.File(v.result) })
	v.moved = sync.OnceValue(func() *profile.Comparison {
		if opened.CodeLines == 0 { // in a new file everything has moved
			return nil
		}
		return profile.Compare(v.profiler.File(opened), v.profile())
	})
	v.findings = sync.OnceValue(func() []analysis.Finding {
		if !v.showsFindings {
			return nil
		}
		return v.result.Findings(v.findingOptions)
	})
	d.view = v
	return v
}

func (v *view) mapper() *mapper { return v.client.mapper(v.result.Text, v.loneCR) }

// methodOn finds the method whose lens stands on a line.
func (v *view) methodOn(line int) (analysis.Declaration, bool) {
	lines := v.mapper().text
	for _, d := range v.result.Declarations {
		if !d.IsType && lines.LineOf(d.NameSpan.Start) == line {
			return d, true
		}
	}
	return analysis.Declaration{}, false
}
