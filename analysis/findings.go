package analysis

import (
	"cmp"
	"slices"

	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/analysis/source"
)

// Finding is one place that differs from the author's own habit.
type Finding struct {
	Rule    *feature.Rule
	Span    source.Span // within one line
	Message string      // plain text with its evidence; it can quote the user's names
	First   *Location   // for a copy, its first occurrence

	place source.Span
}

// Place is all the code that a finding is about. Span is the part on its first line.
func (f Finding) Place() source.Span { return f.place }

// Location is a line of a file.
type Location struct {
	Path string // empty in the text of the finding itself
	Line int    // from 1
}

// FindingOptions choose findings. The zero value gives all that lie within the text.
type FindingOptions struct {
	Disabled []string // rule ids
	// With Originals, code that stands in a file earlier than Path is a copy too.
	Originals *Originals
	Path      string
}

// Findings gives the findings in text order, less those that an ignore comment silences.
func (r *Result) Findings(options FindingOptions) []Finding {
	if r.file == nil {
		return nil
	}
	var findings []Finding
	ignored := r.file.Ignored()
	add := func(rule *feature.Rule, lapse feature.Lapse, path string) {
		line := r.Text.LineOf(lapse.Place.Start)
		if slices.Contains(ignored[line], rule.ID) || r.inDoubt(rule, r.Text.Line(line)) {
			return
		}
		finding := Finding{Rule: rule, Span: lapse.Place, Message: lapse.Message, place: lapse.Place}
		finding.Span.End = min(finding.Span.End, r.Text.Line(line).End)
		if lapse.Origin > 0 {
			finding.First = &Location{path, lapse.Origin}
		}
		findings = append(findings, finding)
	}
	for _, rule := range feature.Rules {
		switch {
		case slices.Contains(options.Disabled, rule.ID):
		case rule == feature.DuplicationRule && options.Originals != nil:
			for lapse, path := range options.Originals.copies(r.file, options.Path) {
				add(rule, lapse, path)
			}
		default:
			for lapse := range rule.Lapses(r.file) {
				add(rule, lapse, "")
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return findings
}

// inDoubt reports whether a syntax error could make a rule wrong about a line.
func (r *Result) inDoubt(rule *feature.Rule, line source.Span) bool {
	s := &r.segments[segmentAt(r.segments, line.Start)]
	if s.state == outdated || s.state == unbalanced && rule.NeedsBalance {
		return true
	}
	line = line.Shift(-s.Offset)
	i, _ := slices.BinarySearchFunc(s.Errors, line.Start, func(e source.Span, at int) int { return e.End - at })
	return i < len(s.Errors) && s.Errors[i].Start <= line.End
}
