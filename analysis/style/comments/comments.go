// Package comments measures comments, and tells prose from commented-out code.
package comments

import (
	"bytes"
	"fmt"
	"iter"
	"sync"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
)

// Topic is comments.
var Topic = &measure.Topic{
	Heading:    "Comments",
	Rationales: rationales,
	Features:   features,
	Rules:      []*measure.Rule{Rule, noneRule},
	Restyles:   []*measure.Restyle{none},
	Hovers: []measure.Hover{
		{Places: commentedRuns, Feature: commentedCode, Precedence: measure.Faulty},
		{Places: proseLengths, Feature: meanLength},
	},
	Probes: []*measure.Probe{stretches},
}

const commentLengthNotes = "Each `//` line is one comment. Its markers, the white space round its lines " +
	"and any commented-out code are not part of its length."

var features = []*measure.Feature{
	{
		ID: "comment-ratio", Title: "comments per code line", Unit: measure.PerLine, Source: measure.Biel,
		More: "many comments", Less: "few comments",
		About:     "Lines with a prose comment, over the code lines. Commented-out code is not prose.",
		Example:   "int rows;\nint columns;            // 1 of 2",
		Notes:     "Every line of a prose block comment that is not blank counts, also those with only its markers.",
		Statistic: measure.RateOf(proseLines),
	},
	{
		ID: "comment-lines", Title: "comment lines", Unit: measure.Count, Source: measure.Gimenez, Label: "hf10",
		More: "many comment lines", Less: "few comment lines",
		About:     "The number of lines with a prose comment.",
		Example:   "// rows = 0;\nint rows;               // 1 line",
		Notes:     "Commented-out code is left out.",
		Statistic: measure.CountOf(proseLines),
	},
	meanLength,
	{
		ID: "comment-length-p80", Title: "length of the longer comments", Unit: measure.Characters, Source: measure.Biel,
		More: "many long comments", Less: "few long comments",
		About:     "The length within which 80% of prose comments stay.",
		Example:   "// Down.\n// 5 and 15 are 13",
		Notes:     commentLengthNotes + measure.P80Notes,
		Statistic: measure.P80Of(proseLengths),
	},
	{
		ID: "comment-length-max", Title: "longest comment", Unit: measure.Characters, Source: measure.Biel,
		More: "a very long comment", Less: "no long comment",
		About:     "The length of the longest prose comment.",
		Example:   "// Down.\n// This one has 15",
		Notes:     commentLengthNotes,
		Statistic: measure.MaxOf(proseLengths),
	},
	commentedCode,
}

var meanLength = &measure.Feature{
	ID: "comment-length-mean", Title: "mean comment length", Unit: measure.Characters, Source: measure.Biel,
	More: "long comments", Less: "short comments",
	About:     "The mean length of prose comments.",
	Example:   "// Down.\n// 5 and 15 are 10",
	Notes:     commentLengthNotes,
	Statistic: measure.MeanOf(proseLengths),
}

var commentedCode = &measure.Feature{
	ID: "commented-code", Title: "commented-out code", Unit: measure.PerLine, Source: measure.Biel,
	More: "commented-out code", Less: "little commented-out code",
	About: "Lines of commented-out code, over the code lines. In a block comment or a stretch of `//` lines, the runs " +
		"of lines that parse as statements or members are code, even with unbalanced braces, and the rest is prose.",
	Example: "// rows = rows + 1;\nint rows;               // 1 of 1",
	Notes: "A trailing comment is judged alone. In doubt it is prose, although it parses: Javadoc, an example that a " +
		"sentence introduces, what reads as words (`Print result;`, `Let n = 0;`, `TODO: run();`), a label after a " +
		"closing brace, the body of a native method, and an expression that Java rejects as a statement.",
	Statistic: measure.RateOf(commentedLines),
}

// Rule points at commented-out code.
var Rule = &measure.Rule{
	ID: "commented-code", About: "A run of commented-out code.", Fix: "Delete the commented-out code", Deletes: true,
	Feature: commentedCode,
	Find: func(f measure.Context) iter.Seq[measure.Finding] {
		return func(yield func(measure.Finding) bool) {
			for m := range f.Marks(commentedRuns) {
				message := "This comment is code: it parses as Java."
				if m.Value > 1 {
					message = fmt.Sprintf("These %d comment lines are code: they parse as Java.", m.Value)
				}
				if !yield(measure.Finding{Place: m.Span(), Message: message}) {
					return
				}
			}
		}
	},
	Edits: func(e *measure.Editor, run source.Span) []source.Edit { return []source.Edit{e.Remove(run)} },
}

var none = &measure.Restyle{Habit: "comments", Variant: "none", Title: "Remove all comments", Fixes: removeComments}

var noneRule = measure.CourseRule(measure.Rule{
	ID: "comments", About: "A comment, where a course's style has none.", Feature: features[0], Fix: "Delete the comment", Deletes: true,
}, map[*measure.Restyle]string{none: "This is a comment. " + measure.CourseStyle + "has none."})

func removeComments(e *measure.Editor) (fixes [][]source.Edit) {
	var gone source.Span // what the latest comments took away without a gap
	for _, c := range e.Tree.Comments {
		if text := e.Tree.Text.Slice(c.Span); bytes.Contains(text, []byte("@deprecated")) || measure.IsDirective(text) {
			continue // the compiler reads it, or traitlens does
		}
		edit := e.Remove(c.Span)
		if edit.Start != gone.End {
			gone.Start = edit.Start
		}
		// Comments that stood between blank lines take one of them along.
		above, below := e.Tree.Text.LineOf(gone.Start)-1, e.Tree.Text.LineOf(edit.End)
		if below > c.EndLine && e.Tree.Lines[below].Blank() && (above < 0 || e.Tree.Lines[above].Blank()) {
			edit.End = e.Tree.Text.LineStart(below + 1)
		}
		gone.End, fixes = edit.End, append(fixes, []source.Edit{edit})
	}
	return fixes
}

var proseLengths, proseLines, commentedLines, commentedRuns = new(measure.Probe), new(measure.Probe), new(measure.Probe), new(measure.Probe)

var spareLines = sync.Pool{New: func() any { return new([]commentLine) }}

var stretches = &measure.Probe{Segment: func(s *measure.Scanner) {
	spare := spareLines.Get().(*[]commentLine)
	lines := *spare
	defer func() { *spare = lines; spareLines.Put(spare) }()
	lastProse, lastCode := -1, -1
	for rest := s.Comments; len(rest) > 0; {
		stretch := s.Tree.FirstStretch(rest)
		rest, lines = rest[len(stretch):], lines[:0]
		for _, c := range stretch {
			lines = appendCommentLines(lines, s.Tree, c)
		}
		findCode(s, lines)
		markRuns(s, lines)
		markProse(s, lines)
		// Two comments can share a line, which counts once.
		for _, l := range lines {
			switch {
			case l.whole.Start == l.whole.End:
			case l.code && l.line > lastCode:
				s.MarkFor(commentedLines, l.whole, 1)
				lastCode = l.line
			case !l.code && l.line > lastProse:
				s.MarkFor(proseLines, l.whole, 1)
				lastProse = l.line
			}
		}
	}
}}

// markRuns marks each run of code with the span that deleting it would take away.
func markRuns(s *measure.Scanner, lines []commentLine) {
	for first := 0; first < len(lines); first++ {
		last, written := first, 0
		for ; last < len(lines) && lines[last].code; last++ {
			written += measure.OneIf(lines[last].whole.End > lines[last].whole.Start)
		}
		if last == first {
			continue
		}
		run := source.Span{Start: lines[first].whole.Start, End: lines[last-1].whole.End}
		// A block comment that also holds prose keeps its markers.
		if c := lines[first].comment; !s.Tree.IsLineComment(c) && last-first < len(lines) {
			if first == 0 {
				run.Start = lines[0].body.Start
			}
			if last == len(lines) {
				run.End = lines[last-1].body.End
			}
		}
		s.MarkFor(commentedRuns, run, written)
		first = last
	}
}

func markProse(s *measure.Scanner, lines []commentLine) {
	length := 0
	for i, l := range lines {
		if !l.code {
			length += utf8.RuneCount(s.Tree.Text.Slice(l.body))
		}
		if length > 0 && (i+1 == len(lines) || lines[i+1].comment != l.comment) {
			s.MarkFor(proseLengths, l.comment.Span, length)
			length = 0
		}
	}
}
