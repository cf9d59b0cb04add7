package feature

import (
	"bytes"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis/source"
)

const (
	lengthGap = "Lengths are in characters, and a tab is one."
	p80Gap    = " The percentile is interpolated between the two nearest ranks."
)

var lineFeatures = []*Feature{
	{
		ID: "line-length-mean", Title: "mean line length", Unit: Characters, Source: Biel,
		More: "long lines", Less: "short lines",
		About:   "The mean length of the lines that are not blank, with their indentation and comments.",
		Example: "int size = 1;\nsize++; // the mean: 18",
		Gap:     lengthGap,
		measure: mean(lineLengths),
	},
	{
		ID: "line-length-p80", Title: "length of the longer lines", Unit: Characters, Source: Biel,
		More: "many long lines", Less: "few long lines",
		About:   "The length within which 80% of the lines that are not blank stay.",
		Example: "int size = 1;\nsize++; // 13 and 28 give 25",
		Gap:     lengthGap + p80Gap,
		measure: p80(lineLengths),
	},
	{
		ID: "whitespace-ratio", Title: "white space", Unit: Share, Source: Biel,
		More: "much white space", Less: "little white space",
		About:   "The share of characters that are spaces or tabs.",
		Example: "int a = 1;\n// the line above: 3 of 10",
		Gap:     "Line ends are not characters here, so a file measures the same on every system.",
		measure: measure{of: spaces, counted: nonZero, read: func(f *File) Value {
			return ratio(f.histogram(spaces).sum, f.histogram(lineLengths).sum+f.histogram(blankLengths).sum)
		}},
	},
}

var codeLines, spaces, blankLengths = tally(), tally(), tally()

var lineLengths = newProbe(probe{once: func(s *Scanner) {
	for i := s.firstLine; i < s.endLine; i++ {
		line := s.tree.Lines[i]
		if line.Start == line.End || s.leftOut[i] {
			continue
		}
		span := source.Span{Start: int(line.Start), End: int(line.End)}
		text := s.tree.Text.Slice(span)
		s.noteFor(spaces, span, bytes.Count(text, []byte{' '})+bytes.Count(text, []byte{'\t'}))
		if line.Blank() {
			s.noteFor(blankLengths, span, len(text))
			continue
		}
		s.note(span, utf8.RuneCount(text))
		if line.Code {
			s.noteFor(codeLines, span, 1)
		}
	}
}})
