package profile

import (
	"iter"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/server/internal/project"
)

// Measured is one file of a project, with its text still at hand.
type Measured struct {
	Path string
	*analysis.Result
	Options analysis.FindingOptions // as its settings have them

	reused *analysis.ReusedCandidates
	member *Member
}

// Measure reads and measures a file under its own settings.
func Measure(file project.File) Measured {
	return Measured{Path: file.Path, Result: file.Measure(), Options: file.Config.FindingOptions()}
}

// Prepare does once what each Review of a file would do again. The reviews must be this profiler's, and one at a time.
func (p Profiler) Prepare(file Measured) Measured {
	member := p.Keep(file.Path, file.Result)
	if member.Skipped == nil {
		member.program = new(p.program(member))
	}
	file.Options.Path = file.Path
	file.reused, file.member = file.ReuseCandidates(file.Options), &member
	return file
}

// Review is files with their findings, and their profile together. It outlives their text.
type Review struct {
	Project *Profile
	Files   []ReviewedFile // in path order, the skipped ones too
}

// ReviewedFile is one file of a review. Project.Member gives its profile.
type ReviewedFile struct {
	Member
	Findings   []Finding
	UnreadLine int      // the first that could not be parsed, or 0
	Disabled   []string // the ids of the rules that its settings switch off
}

// Finding is a finding with its line and column, which count from 1.
type Finding struct {
	analysis.Finding
	Line, Column int
	EndColumn    int // just past its span
	LastLine     int // of its place
}

// Findings gives each finding with the path of its file, in order.
func (r *Review) Findings() iter.Seq2[string, Finding] {
	return func(yield func(string, Finding) bool) {
		for _, file := range r.Files {
			for _, f := range file.Findings {
				if !yield(file.Path, f) {
					return
				}
			}
		}
	}
}

// Review reviews files that are already measured, and in path order. Batch.Review measures them too.
func (p Profiler) Review(files []Measured) *Review {
	members := make([]Member, len(files))
	for i, file := range files {
		if file.member != nil {
			members[i] = *file.member
		} else {
			members[i] = p.Keep(file.Path, file.Result)
		}
	}
	review := &Review{Project: p.Project(members)}
	for i, file := range files {
		review.add(members[i], file, review.Project.Project.Index)
	}
	review.decide()
	return review
}

// add lists a file's candidates for findings. The clone index must hold the file and all that come before it.
func (r *Review) add(member Member, file Measured, clones *measure.Index) {
	r.Files = append(r.Files, reviewed(member, file, file.candidates(clones)))
}

func (m Measured) candidates(clones *measure.Index) []analysis.Finding {
	if m.reused != nil {
		return m.reused.In(clones)
	}
	m.Options.Path = m.Path
	return m.Candidates(m.Options, clones)
}

func reviewed(member Member, file Measured, found []analysis.Finding) ReviewedFile {
	return ReviewedFile{member, Locate(file.Text, found), file.UnreadLine(), file.Options.Disabled}
}

// Locate gives findings their lines and columns in the text.
func Locate(text *source.Text, found []analysis.Finding) []Finding {
	findings := make([]Finding, len(found))
	for i, finding := range found {
		line, column := text.Position(finding.Span.Start)
		findings[i] = Finding{finding, line, column, column + utf8.RuneCount(text.Slice(finding.Span)), text.LineOf(finding.Place.End) + 1}
	}
	return findings
}

// decide keeps the candidates that stand, now that the whole project is known.
func (r *Review) decide() {
	for i, file := range r.Files {
		standing := []Finding{}
		for _, f := range file.Findings {
			if f.Stands(r.Project.Project) {
				standing = append(standing, f)
			}
		}
		r.Files[i].Findings = standing
	}
}
