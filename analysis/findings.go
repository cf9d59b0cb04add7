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
	candidates, _ := r.Candidates(options)
	for _, f := range candidates {
		if f.Stands() {
			findings = append(findings, f)
		}
	}
	return findings
}

// Bases are what the candidates of a file have read of its project.
type Bases struct{ read *measure.Bases }

// Move takes the candidates to a project, and reports whether each that was decided would be decided the same there.
func (b Bases) Move(project *Project) (same bool) {
	return b.read == nil || b.read.Move(project.aggregate)
}

// Stands decides a candidate, once. To decide it again after a Move, keep a copy.
func (f *Finding) Stands() bool {
	decide := f.Decide
	f.Decide = nil
	return decide == nil || decide(&f.Finding)
}

// Candidates is Findings for a project that may not be known yet. They outlive the text.
// Each is a finding if it Stands, and one goroutine can use them at a time.
func (r *Result) Candidates(options FindingOptions) ([]Finding, Bases) {
	if r.file == nil {
		return nil, Bases{}
	}
	var findings []Finding
	around := r.surroundings(options)
	ignored, context := r.file.Ignored(), measure.Context{File: r.file, Style: options.Style, Bases: &measure.Bases{Around: around}}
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
	return findings, Bases{context.Bases}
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
