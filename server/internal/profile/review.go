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

	prepared *ReviewedFile // with the candidates that hold for any project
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
	file.prepared = new(reviewed(member, file, file.OwnCandidates(file.Options)))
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

	// Until a review decides, Findings are candidates. A prepared file shares them, and has those from the index here.
	fromIndex []Finding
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
		if file.prepared != nil {
			members[i] = file.prepared.Member
		} else {
			members[i] = p.Keep(file.Path, file.Result)
		}
	}
	review := &Review{Project: p.Project(members), Files: make([]ReviewedFile, 0, len(files))}
	for i, file := range files {
		review.add(members[i], file, review.Project.Project.Index)
	}
	review.decide()
	return review
}

// add lists a file's candidates for findings. The clone index must hold the file and all that come before it.
func (r *Review) add(member Member, file Measured, clones *measure.Index) {
	if file.Options.Path = file.Path; file.prepared == nil {
		r.Files = append(r.Files, reviewed(member, file, file.Candidates(file.Options, clones)))
		return
	}
	r.Files = append(r.Files, *file.prepared)
	r.Files[len(r.Files)-1].fromIndex = Locate(file.Text, file.IndexCandidates(file.Options, clones))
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

// decide keeps the candidates that stand, now that the whole project is known.
func (r *Review) decide() {
	standing := make([]Finding, 0, 32) // most candidates fall, so they are decided in one buffer
	for i, file := range r.Files {
		standing = standing[:0]
		for own, others := file.Findings, file.fromIndex; len(own)+len(others) > 0; {
			if len(others) == 0 || len(own) > 0 && analysis.InTextOrder(own[0].Finding, others[0].Finding) <= 0 {
				standing, own = append(standing, own[0]), own[1:]
			} else {
				standing, others = append(standing, others[0]), others[1:]
			}
			if last := len(standing) - 1; !standing[last].Stands(r.Project.Project) {
				standing = standing[:last]
			}
		}
		r.Files[i].Findings, r.Files[i].fromIndex = append([]Finding{}, standing...), nil
	}
}
