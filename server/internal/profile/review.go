package profile

import (
	"cmp"
	"iter"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/server/internal/project"
)

// Measured is one file of a project, with its text still at hand.
type Measured struct {
	Path string
	*analysis.Result
	Options analysis.FindingOptions // as its settings have them
}

// Measure reads and measures a file under its own settings.
func Measure(file project.File) Measured {
	return Measured{Path: file.Path, Result: file.Measure(), Options: file.Config.FindingOptions()}
}

// Prepare gives all that a review needs of a file's text. Its Findings are candidates, until Decide.
func (p Profiler) Prepare(file Measured) ReviewedFile {
	file.Options.Path = file.Path
	return reviewed(p.Keep(file.Path, file.Result), file, file.Candidates(file.Options))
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
	prepared := make([]ReviewedFile, len(files))
	for i, file := range files {
		prepared[i] = p.Prepare(file)
	}
	return p.Decide(nil, prepared)
}

// Decide reviews prepared files, in path order, and keeps the candidates that stand among them. It takes over the
// list. A prepared file can be in any number of this profiler's reviews, one at a time.
// An earlier review, which can be nil, makes it quicker as in ProjectAfter, and gives up the memory of its findings.
func (p Profiler) Decide(earlier *Review, files []ReviewedFile) *Review {
	earlier = cmp.Or(earlier, new(Review))
	members := make([]Member, len(files))
	for i, file := range files {
		members[i] = file.Member
	}
	review := &Review{p.ProjectAfter(earlier.Project, members), files}
	standing := make([]Finding, 0, 32) // most candidates fall, so they are decided in one buffer
	for i := range files {
		candidates := files[i].Findings
		standing = standing[:0]
		for j := range candidates {
			if standing = append(standing, candidates[j]); !standing[len(standing)-1].Stands(review.Project.Project) {
				standing = standing[:len(standing)-1]
			}
		}
		room := []Finding{}
		if i < len(earlier.Files) {
			room = earlier.Files[i].Findings[:0]
		}
		files[i].Findings = append(room, standing...)
	}
	return review
}

func reviewed(member Member, file Measured, found []analysis.Finding) ReviewedFile {
	return ReviewedFile{Member: member, Findings: Locate(file.Text, found), UnreadLine: file.UnreadLine(), Disabled: file.Options.Disabled}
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
