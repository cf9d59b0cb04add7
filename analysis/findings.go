package analysis

import (
	"cmp"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
)

// Finding is one place that differs from the author's own habit.
type Finding struct {
	measure.Finding
	Rule *measure.Rule
	Span source.Span // the part of its place that lies on its first line
}

// FindingOptions choose findings. The zero value gives all that lie within the text.
type FindingOptions struct {
	Disabled []string // rule ids
	// With an Index, code that stands in a file earlier than Path is a copy too.
	Index *measure.Index
	Path  string
}

// Findings gives the findings in text order, less those that an ignore comment silences.
func (r *Result) Findings(options FindingOptions) []Finding {
	if r.file == nil {
		return nil
	}
	var findings []Finding
	ignored, context := r.file.Ignored(), measure.Context{File: r.file, Path: options.Path, Index: options.Index}
	for _, rule := range style.Rules {
		if slices.Contains(options.Disabled, rule.ID) {
			continue
		}
		for found := range rule.Find(context) {
			line := r.Text.LineOf(found.Place.Start)
			if !slices.Contains(ignored[line], rule.ID) && !r.inDoubt(rule, r.Text.Line(line)) {
				span := source.Span{Start: found.Place.Start, End: min(found.Place.End, r.Text.Line(line).End)}
				findings = append(findings, Finding{found, rule, span})
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return findings
}

// inDoubt reports whether a syntax error could make a rule wrong about a line.
func (r *Result) inDoubt(rule *measure.Rule, line source.Span) bool {
	s := &r.segments[segmentAt(r.segments, line.Start)]
	if s.state == outdated || s.state == unbalanced && rule.NeedsBalance {
		return true
	}
	line = line.Shift(-s.Offset)
	i, _ := slices.BinarySearchFunc(s.Errors, line.Start, func(e source.Span, at int) int { return e.End - at })
	return i < len(s.Errors) && s.Errors[i].Start <= line.End
}
