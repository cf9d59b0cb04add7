package feature

import (
	"bytes"
	"fmt"
	"iter"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

const commentLengthGap = "Each `//` line is one comment. Its markers, the white space round its lines " +
	"and any commented-out code are not part of its length."

var commentFeatures = []*Feature{
	{
		ID: "comment-ratio", Title: "comments per code line", Unit: PerLine, Source: Biel,
		More: "many comments", Less: "few comments",
		About:   "Lines with a prose comment, over the code lines. Commented-out code is not prose.",
		Example: "int rows;\nint columns;            // 1 of 2",
		Gap:     "Every line of a prose block comment that is not blank counts, also those with only its markers.",
		measure: perCodeLine(proseLines),
	},
	{
		ID: "comment-lines", Title: "comment lines", Unit: Count, Source: Gimenez, Label: "hf10",
		More: "many comment lines", Less: "few comment lines",
		About:   "The number of lines with a prose comment.",
		Example: "// rows = 0;\nint rows;               // 1 line",
		Gap:     "Commented-out code is left out.",
		measure: count(proseLines),
	},
	{
		ID: "comment-length-mean", Title: "mean comment length", Unit: Characters, Source: Biel,
		More: "long comments", Less: "short comments",
		About:   "The mean length of prose comments.",
		Example: "// Down.\n// 5 and 15 are 10",
		Gap:     commentLengthGap,
		measure: mean(proseLengths),
	},
	{
		ID: "comment-length-p80", Title: "length of the longer comments", Unit: Characters, Source: Biel,
		More: "many long comments", Less: "few long comments",
		About:   "The length within which 80% of prose comments stay.",
		Example: "// Down.\n// 5 and 15 are 13",
		Gap:     commentLengthGap + p80Gap,
		measure: p80(proseLengths),
	},
	{
		ID: "comment-length-max", Title: "longest comment", Unit: Characters, Source: Biel,
		More: "a very long comment", Less: "no long comment",
		About:   "The length of the longest prose comment.",
		Example: "// Down.\n// This one has 15",
		Gap:     commentLengthGap,
		measure: maximum(proseLengths),
	},
	{
		ID: "commented-code", Title: "commented-out code", Unit: PerLine, Source: Biel,
		More: "commented-out code", Less: "little commented-out code",
		About: "Lines of commented-out code, over the code lines. In a block comment or a stretch of `//` lines, the runs " +
			"of lines that parse as statements or members are code, even with unbalanced braces, and the rest is prose.",
		Example: "// rows = rows + 1;\nint rows;               // 1 of 1",
		Gap: "A trailing comment is judged alone. In doubt it is prose, although it parses: Javadoc, an example that a " +
			"sentence introduces, what reads as words (`Print result;`, `Let n = 0;`, `TODO: run();`), a label after a " +
			"closing brace, the body of a native method, and an expression that Java rejects as a statement.",
		measure: perCodeLine(commentedLines),
	},
}

var commentedCodeRule = &Rule{
	ID: "commented-code", About: "A run of commented-out code.", Fix: "Delete the commented-out code", Deletes: true,
	lapses: func(f *File) iter.Seq[Lapse] {
		return func(yield func(Lapse) bool) {
			for m := range f.marks(commentedRuns) {
				message := "This comment is code: it parses as Java."
				if m.value > 1 {
					message = fmt.Sprintf("These %d comment lines are code: they parse as Java.", m.value)
				}
				if !yield(Lapse{Place: m.span(), Message: message}) {
					return
				}
			}
		}
	},
	fix: func(e *Editor, run source.Span) []source.Edit { return []source.Edit{e.remove(run)} },
}

var commentRestyles = []restyle{{Style{"comments", "none", "Remove all comments"}, removeComments}}

func removeComments(e *Editor, _ *File) (turns [][]source.Edit) {
	var gone source.Span // what the latest comments took away without a gap
	for _, c := range e.tree.Comments {
		if bytes.Contains(e.tree.Text.Slice(c.Span), []byte("@deprecated")) {
			continue // the compiler reads it
		}
		edit := e.remove(c.Span)
		if edit.Start != gone.End {
			gone.Start = edit.Start
		}
		// Comments that stood between blank lines take one of them along.
		above, below := e.tree.Text.LineOf(gone.Start)-1, e.tree.Text.LineOf(edit.End)
		if below > c.EndLine && e.tree.Lines[below].Blank() && (above < 0 || e.tree.Lines[above].Blank()) {
			edit.End = e.tree.Text.LineStart(below + 1)
		}
		gone.End, turns = edit.End, append(turns, []source.Edit{edit})
	}
	return turns
}

var proseLengths, proseLines, commentedLines, commentedRuns = tally(), tally(), tally(), tally()

var _ = newProbe(probe{once: func(s *Scanner) {
	var lines []commentLine
	lastProse, lastCode := -1, -1
	for rest := s.comments; len(rest) > 0; {
		stretch := firstStretch(s.tree, rest)
		rest, lines = rest[len(stretch):], lines[:0]
		for _, c := range stretch {
			lines = appendCommentLines(lines, s.tree, c)
		}
		s.findCode(lines)
		s.noteRuns(lines)
		s.noteProse(lines)
		// Two comments can share a line, which counts once.
		for _, l := range lines {
			switch {
			case l.whole.Start == l.whole.End:
			case l.code && l.line > lastCode:
				s.noteFor(commentedLines, l.whole, 1)
				lastCode = l.line
			case !l.code && l.line > lastProse:
				s.noteFor(proseLines, l.whole, 1)
				lastProse = l.line
			}
		}
	}
}})

// firstStretch gives the first comment, with those that follow it if all are whole `//` lines.
func firstStretch(tree *syntax.Tree, comments []syntax.Comment) []syntax.Comment {
	wholeLine := func(c syntax.Comment) bool {
		return int(tree.Lines[c.Line].Content) == c.Start && tree.IsLineComment(c)
	}
	n := 1
	for n < len(comments) && comments[n].Line == comments[n-1].Line+1 && wholeLine(comments[n-1]) && wholeLine(comments[n]) {
		n++
	}
	return comments[:n]
}

// noteRuns marks each run of code with the span that deleting it would take away.
func (s *Scanner) noteRuns(lines []commentLine) {
	for first := 0; first < len(lines); first++ {
		last, written := first, 0
		for ; last < len(lines) && lines[last].code; last++ {
			written += oneIf(lines[last].whole.End > lines[last].whole.Start)
		}
		if last == first {
			continue
		}
		run := source.Span{Start: lines[first].whole.Start, End: lines[last-1].whole.End}
		// A block comment that also holds prose keeps its markers.
		if c := lines[first].comment; !s.tree.IsLineComment(c) && last-first < len(lines) {
			if first == 0 {
				run.Start = lines[0].body.Start
			}
			if last == len(lines) {
				run.End = lines[last-1].body.End
			}
		}
		s.noteFor(commentedRuns, run, written)
		first = last
	}
}

func (s *Scanner) noteProse(lines []commentLine) {
	length := 0
	for i, l := range lines {
		if !l.code {
			length += utf8.RuneCount(s.tree.Text.Slice(l.body))
		}
		if length > 0 && (i+1 == len(lines) || lines[i+1].comment != l.comment) {
			s.noteFor(proseLengths, l.comment.Span, length)
			length = 0
		}
	}
}
