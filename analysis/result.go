// Package analysis takes Java text and gives measurements, findings and restyling edits. It does no I/O.
package analysis

import (
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
)

// Summary is the measurements of a file or a project. It is small, immutable and holds no text.
type Summary struct {
	Skipped *Skip // when set, no value is known
	*measure.Digest
}

// Inputs gives each known feature's Input by id.
func (s *Summary) Inputs() map[string]float64 {
	inputs := make(map[string]float64, len(s.Values))
	for i, value := range s.Values {
		if input, known := style.Features[i].Input(value, s.CodeLines); known {
			inputs[style.Features[i].ID] = input
		}
	}
	return inputs
}

// Declaration is a named type, or a method or constructor with a body.
type Declaration = measure.Declaration

// Result is a measured text. All spans are byte offsets into Text. Many goroutines can read it at once.
type Result struct {
	*Summary
	Text *source.Text
	// Declarations are the named types and the methods with a body, in text order.
	Declarations []Declaration
	// Broken is set while the text has syntax errors.
	Broken bool

	file     *measure.File // nil if the text was skipped, and WithoutMarks
	segments []segment
	options  Options
	mainType measure.MainType // that its segments were observed with
}

// resultOf sums up segments. The result takes over the memory of an earlier one's declarations.
func resultOf(file *measure.File, segments []segment, options Options, spare []Declaration) *Result {
	return &Result{
		Summary: &Summary{Digest: file.Digest}, Text: file.Text, Declarations: file.AppendShown(spare[:0]),
		Broken: slices.ContainsFunc(segments, func(s segment) bool { return s.state != clean }),
		file:   file, segments: segments, options: options,
	}
}

// UnreadLine is the first line, from 1, that the parser could not read, or 0 unless the result is Broken.
// The code there can be legal Java that the grammar lacks, so no message calls it an error.
func (r *Result) UnreadLine() int {
	for _, s := range r.segments {
		if len(s.Errors) > 0 {
			return r.Text.LineOf(s.Offset+s.Errors[0].Start) + 1
		}
	}
	if i := slices.IndexFunc(r.segments, func(s segment) bool { return s.state != clean }); i >= 0 {
		return r.segments[i].Line + 1
	}
	return 0
}

// Snapshot gives a copy of a Document's result that stays valid after further edits.
func (r *Result) Snapshot() *Result {
	clone := *r
	if r.file == nil {
		clone.Text = r.Text.Clone()
		return &clone
	}
	clone.file, clone.segments, clone.Declarations = r.file.Clone(), slices.Clone(r.segments), slices.Clone(r.Declarations)
	clone.Text = clone.file.Text
	return &clone
}

// ForSumming gives a summary that can only be added to a project, and takes far less memory. The text was not skipped.
func (r *Result) ForSumming() *Summary { return &Summary{Digest: r.file.ForSumming()} }

// WithoutMarks gives a file's result with only its summary and its text, which takes far less memory.
func (r *Result) WithoutMarks() *Result {
	return &Result{Summary: r.Summary, Text: r.Text, Broken: r.Broken, options: r.options}
}

// WithMarks undoes WithoutMarks, by measuring the text again.
func (r *Result) WithMarks() *Result {
	if r.file != nil || r.Skipped != nil {
		return r
	}
	return File(r.Text.Bytes(), r.options)
}

// MeasuredWith gives the options that it was measured with.
func (r *Result) MeasuredWith() Options { return r.options }

// Places gives the code that a feature counted, in text order.
func (r *Result) Places(f *measure.Feature) (spans []source.Span) {
	for _, place := range r.PlacesIn(nil, f, nil, "") {
		spans = append(spans, place.Span)
	}
	return spans
}

// PlacesIn gives the code behind a project's value that lies in this file, which has a path there, in text order.
// Without a project it is that behind the file's own value. It can reuse the memory of spare.
func (r *Result) PlacesIn(spare []measure.Place, f *measure.Feature, project *Project, path string) []measure.Place {
	switch {
	case r.file == nil:
		return spare[:0]
	case project == nil:
		return r.file.Places(spare, f, nil, path)
	}
	return r.file.Places(spare, f, project.aggregate, path)
}

// FeatureAt gives the feature that a hover explains at a brace, an aligned token, a copy's
// first word or a comment, with that place. Anywhere else it gives nil.
func (r *Result) FeatureAt(offset int) (*measure.Feature, source.Span) {
	if r.file == nil {
		return nil, source.Span{}
	}
	return r.file.FeatureAt(offset)
}
