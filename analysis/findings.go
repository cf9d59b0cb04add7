package analysis

import (
	"cmp"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
)

// Finding is one place that a rule points at.
type Finding struct {
	measure.Finding
	Rule *measure.Rule
	Span source.Span // the part of its place that lies on its first line

	around *measure.Surroundings
}

// FixTitle is the title of the finding's quick fix, or "" if its rule has none.
func (f Finding) FixTitle() string {
	if f.Norm != nil && f.Norm.Variant().Fix != "" {
		return f.Norm.Variant().Fix
	}
	return f.Rule.Fix
}

// Fixable reports whether FixAll takes the finding on.
func (f Finding) Fixable() bool { return f.HasFix() && !f.Rule.Deletes }

// FindingOptions choose findings. The zero value gives all that lie within the text.
type FindingOptions struct {
	Disabled []string      // rule ids
	Style    measure.Style // what the course asks for
	// With a Project, the file at Path is held to its habits, and code that stands in an earlier file is a copy too.
	Project *Project
	Path    string
}

func (r *Result) surroundings(options FindingOptions) *measure.Surroundings {
	around := &measure.Surroundings{Path: options.Path, Style: options.Style}
	if options.Project != nil {
		around.Project = options.Project.aggregate
	}
	if r.options.Starter != nil {
		around.Starter = r.options.Starter.aggregate
	}
	return around
}

// Findings gives the findings in text order, less those that an ignore comment silences.
func (r *Result) Findings(options FindingOptions) []Finding {
	var findings []Finding
	for _, f := range r.Candidates(options) {
		if f.Stands(options.Project) {
			findings = append(findings, f)
		}
	}
	return findings
}

// Stands decides a candidate, once. The project is nil for a file by itself.
func (f *Finding) Stands(project *Project) bool {
	decide := f.Decide
	if f.Decide = nil; project != nil {
		f.around.Project = project.aggregate
	}
	return decide == nil || decide(f.around, &f.Finding)
}

// Candidates is Findings for a project that is not known yet. They outlive the text, and each is a finding if it Stands.
// They hold for any project, so each of a series, such as a history's, can decide copies of them, one at a time.
func (r *Result) Candidates(options FindingOptions) []Finding {
	if r.file == nil {
		return nil
	}
	var findings []Finding
	ignored, context := r.file.Ignored(), measure.Context{File: r.file, Style: options.Style}
	around := r.surroundings(options)
	for _, rule := range style.Rules {
		if slices.Contains(options.Disabled, rule.ID) {
			continue
		}
		for found := range rule.Find(context) {
			line := r.Text.LineOf(found.Place.Start)
			if !slices.Contains(ignored[line], rule.ID) && !r.unreliable(rule, r.Text.Line(line)) {
				span := source.Span{Start: found.Place.Start, End: min(found.Place.End, r.Text.Line(line).End)}
				findings = append(findings, Finding{found, rule, span, around})
			}
		}
	}
	slices.SortStableFunc(findings, inTextOrder)
	return findings
}

// inTextOrder compares findings by their places, and those at one place by the order of their rules.
func inTextOrder(a, b Finding) int {
	return cmp.Or(a.Span.Start-b.Span.Start, a.Rule.Index-b.Rule.Index)
}

// unreliable reports whether a syntax error could make a rule wrong about a line.
func (r *Result) unreliable(rule *measure.Rule, line source.Span) bool {
	s := &r.segments[segmentAt(r.segments, line.Start)]
	if s.state == outdated || s.state == unbalanced && rule.NeedsBalance {
		return true
	}
	line = line.Shift(-s.Offset)
	i, _ := slices.BinarySearchFunc(s.Errors, line.Start, func(e source.Span, at int) int { return e.End - at })
	return i < len(s.Errors) && s.Errors[i].Start <= line.End
}
