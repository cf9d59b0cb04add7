// Package lines measures the length of lines and their white space.
package lines

import (
	"bytes"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
)

// Topic is lines.
var Topic = &measure.Topic{
	Heading:    "Lines and spacing",
	Rationales: rationales,
	Features:   features,
	Probes:     []*measure.Probe{blankLengths},
}

const lengthNotes = "Lengths are in characters, and a tab is one."

var features = []*measure.Feature{
	{
		ID: "line-length-mean", Title: "mean line length", Unit: measure.Characters, Source: measure.Biel,
		More: "long lines", Less: "short lines",
		About:     "The mean length of the lines that are not blank, with their indentation and comments.",
		Example:   "int size = 1;\nsize++; // the mean: 18",
		Notes:     lengthNotes,
		Statistic: measure.MeanOf(lineLengths),
	},
	{
		ID: "line-length-p80", Title: "length of the longer lines", Unit: measure.Characters, Source: measure.Biel,
		More: "many long lines", Less: "few long lines",
		About:     "The length within which 80% of the lines that are not blank stay.",
		Example:   "int size = 1;\nsize++; // 13 and 28 give 25",
		Notes:     lengthNotes + measure.P80Notes,
		Statistic: measure.P80Of(lineLengths),
	},
	{
		ID: "whitespace-ratio", Title: "white space", Unit: measure.Share, Source: measure.Biel,
		More: "much white space", Less: "little white space", Counts: "characters are spaces or tabs",
		About:   "The share of characters that are spaces or tabs.",
		Example: "int a = 1;\n// the line above: 3 of 10",
		Notes:   "Line ends are not characters here, so a file measures the same on every system.",
		Statistic: measure.Statistic{Of: spaces, Counted: measure.NonZero, Read: func(f *measure.File) measure.Value {
			return measure.Ratio(f.Histogram(spaces).Sum, f.Histogram(lineLengths).Sum+f.Histogram(blankLengths).Sum)
		}},
	},
}

var spaces, blankLengths = new(measure.Probe), new(measure.Probe)

var lineLengths = &measure.Probe{Segment: func(s *measure.Scanner) {
	for i := s.FirstLine; i < s.EndLine; i++ {
		line := s.Tree.Lines[i]
		if line.Start == line.End || s.LeftOut(i) {
			continue
		}
		span := source.Span{Start: int(line.Start), End: int(line.End)}
		text := bytes.TrimPrefix(s.Tree.Text.Slice(span), []byte("\uFEFF")) // an editor can leave the byte-order mark in
		s.MarkFor(spaces, span, bytes.Count(text, []byte{' '})+bytes.Count(text, []byte{'\t'}))
		if line.Blank() {
			s.MarkFor(blankLengths, span, len(text))
			continue
		}
		s.Mark(span, utf8.RuneCount(text))
	}
}}
