package profile

import (
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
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

// Prepared is all that a review needs of a file's text. It can be in any number of reviews, one at a time.
type Prepared struct {
	ReviewedFile // in its latest review
	candidates   []Finding
	bases        analysis.Bases
	decided      bool
}

// Prepare takes a file for this profiler's reviews.
func (p Profiler) Prepare(file Measured) *Prepared {
	file.Options.Path = file.Path
	candidates, bases := file.Candidates(file.Options)
	return &Prepared{ReviewedFile: reviewed(p.Keep(file.Path, file.Result), file, nil), candidates: Locate(file.Path, file.Text, candidates), bases: bases}
}

// decide keeps the candidates that stand in a project. Most fall, so they are decided in a buffer, which it gives back.
func (f *Prepared) decide(project *analysis.Project, buffer []Finding) []Finding {
	if same := f.bases.Move(project); same && f.decided {
		return buffer
	}
	standing := buffer[:0]
	for i := range f.candidates {
		if standing = append(standing, f.candidates[i]); !standing[len(standing)-1].Stands() {
			standing = standing[:len(standing)-1]
		}
	}
	f.Findings, f.decided = append(f.Findings[:0], standing...), true
	return standing
}

// Review is files with their findings, and their profile together. It outlives their text. The zero value has no files.
type Review struct {
	Project *Profile
	Files   []ReviewedFile // in path order, the skipped ones too

	byRule [][]*Finding
	spare  reviewMemory
}

// reviewMemory is what a review hands on to the next.
type reviewMemory struct {
	members  []Member
	standing []Finding
}

// ReviewedFile is one file of a review. Project.Member gives its profile.
type ReviewedFile struct {
	Member
	Findings   []Finding
	UnreadLine int      // the first that could not be parsed, or 0
	Disabled   []string // the ids of the rules that its settings switch off
}

// Finding is a finding that needs no text to be shown.
type Finding struct {
	analysis.Finding
	Position
}

// Position is where a finding stands. Lines and columns count from 1.
type Position struct {
	Path         string
	Line, Column int
	EndColumn    int // just past its span
	LastLine     int // of its place
}

// Findings gives those of all files, in order.
func (r *Review) Findings() iter.Seq[Finding] {
	return func(yield func(Finding) bool) {
		for _, file := range r.Files {
			for _, f := range file.Findings {
				if !yield(f) {
					return
				}
			}
		}
	}
}

// Review reviews files that are already measured, and in path order. Batch.Review measures them too.
func (p Profiler) Review(files []Measured) *Review {
	prepared := make([]*Prepared, len(files))
	for i, file := range files {
		prepared[i] = p.Prepare(file)
	}
	return p.Decide(nil, prepared)
}

// Decide reviews prepared files, in path order, and keeps the candidates that stand among them.
// An earlier review, which can be nil, makes it quicker as in ProjectAfter, and gives up its memory.
func (p Profiler) Decide(earlier *Review, files []*Prepared) *Review {
	r := new(Review)
	if earlier != nil {
		*r = *earlier
	}
	r.spare.members, r.Files = slices.Grow(r.spare.members[:0], len(files)), slices.Grow(r.Files[:0], len(files))
	for _, file := range files {
		r.spare.members = append(r.spare.members, file.Member)
	}
	r.Project = p.ProjectAfter(r.Project, r.spare.members)
	for _, file := range files {
		r.spare.standing = file.decide(r.Project.Project, r.spare.standing)
		r.Files = append(r.Files, file.ReviewedFile)
	}
	r.byRule = byRule(r.byRule, r.Files)
	return r
}

// byRule gives the findings of each rule, at its Index. It reuses the memory of lists, which can be nil.
func byRule(lists [][]*Finding, files []ReviewedFile) [][]*Finding {
	if lists == nil {
		lists = make([][]*Finding, len(style.Catalogue.Rules))
	}
	for rule := range lists {
		lists[rule] = lists[rule][:0]
	}
	for i := range files {
		for j := range files[i].Findings {
			f := &files[i].Findings[j]
			lists[f.Rule.Index] = append(lists[f.Rule.Index], f)
		}
	}
	return lists
}

// Found gives a rule's findings, in order.
func (r *Review) Found(rule *measure.Rule) []*Finding { return r.byRule[rule.Index] }

func reviewed(member Member, file Measured, found []analysis.Finding) ReviewedFile {
	return ReviewedFile{Member: member, Findings: Locate(member.Path, file.Text, found), UnreadLine: file.UnreadLine(), Disabled: file.Options.Disabled}
}

// Locate gives findings their positions in the text at a path.
func Locate(path string, text *source.Text, found []analysis.Finding) []Finding {
	findings := make([]Finding, len(found))
	for i, finding := range found {
		line, column := text.Position(finding.Span.Start)
		findings[i] = Finding{finding, Position{path, line, column, column + utf8.RuneCount(text.Slice(finding.Span)), text.LineOf(finding.Place.End) + 1}}
	}
	return findings
}
