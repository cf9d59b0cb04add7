package feature

import (
	"fmt"
	"iter"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

var duplicationFeatures = []*Feature{{
	ID: "duplication", Title: "duplication", Unit: PerLine, Source: Biel, AcrossFiles: true,
	More: "copied code", Less: "little copied code",
	About: "Code lines in later copies, over all code lines. Two methods or compound statements are copies when they " +
		"have one shape once names, literal values, comments, layout, braces round a single statement and the conditions " +
		"of branches and loops are dropped. Types are kept, a method's parameter and return types among them.",
	Example: "if (a) { p(); q(); r(); s(); }\nif (b) { t(); u(); v(); w(); }  // 1 of 2",
	Gap: "A copy has at least five statements, one of them a branch or a loop, and only the outermost one counts. " +
		"In a project, copies are also found across files, taken in the order of their paths.",
	measure: measure{
		of: copiedLines, read: perCodeLine(copiedLines).read,
		pool: func(_ *Feature, pool *Pool) Value {
			lines := 0
			for i, file := range pool.files {
				lines += pool.Origins.Add(file, i)
			}
			return ratio(lines, pool.CodeLines)
		},
	},
}}

var copiedLines = newProbe(probe{across: func(f *File, marks []mark) []mark {
	for _, c := range f.totals.copies {
		marks = append(marks, mark{value: int64(c.codeLines)}.at(c.Span))
	}
	return marks
}})

var copyStarts = newProbe(probe{across: func(f *File, marks []mark) []mark {
	for _, c := range f.totals.copies {
		word := syntax.FirstWord(f.Text.Slice(c.Span))
		marks = append(marks, mark{}.at(source.Span{Start: c.Start, End: c.Start + len(word)}))
	}
	return marks
}})

// origin is the first occurrence of a shape.
type origin struct {
	file, line int32
	method     string
}

// Origins remembers where each shape first stood, among files that are added in order.
type Origins map[uint64]origin

// Add takes in the file with the next index, and gives the number of its code lines that lie in later copies.
func (seen Origins) Add(file *Digest, index int) (lines int) {
	for _, c := range seen.appendLaterCopies(nil, file.shapes, index) {
		lines += int(c.codeLines)
	}
	return lines
}

type laterCopy struct {
	shape
	origin origin
}

// appendLaterCopies adds a file's shapes, and lists the outermost of those that had been seen before.
func (seen Origins) appendLaterCopies(copies []laterCopy, shapes fileShapes, file int) []laterCopy {
	for s := range shapes.all() {
		first, known := seen[s.hash]
		if !known {
			seen[s.hash] = origin{int32(file), s.line, s.method}
			continue
		}
		if n := len(copies); n > 0 && s.Start < copies[n-1].End {
			continue
		} else if n > 0 && s.line == copies[n-1].endLine {
			s.codeLines-- // the line that they share is counted already
		}
		copies = append(copies, laterCopy{s, first})
	}
	return copies
}

// DuplicationRule finds the copies within a file. Origins.Copies also finds those of other files.
var DuplicationRule = &Rule{
	ID: "duplication", About: "A method or statement that has the same shape as an earlier one.",
	lapses: func(f *File) iter.Seq[Lapse] {
		return func(yield func(Lapse) bool) {
			for _, c := range f.totals.copies {
				if !yield(c.lapse(f, "")) {
					return
				}
			}
		}
	},
}

// Copies gives a file's copies of its own code and of that in the files before an index, each with the
// index of the file that it copies, or -1. name says what a message calls a file.
func (seen Origins) Copies(f *File, index int, name func(file int) string) iter.Seq2[Lapse, int] {
	return func(yield func(Lapse, int) bool) {
		earlier := Origins{}
		for s := range f.digest.shapes.all() {
			if first, known := seen[s.hash]; known && int(first.file) < index {
				earlier[s.hash] = first
			}
		}
		for _, c := range earlier.appendLaterCopies(nil, f.digest.shapes, -1) {
			where := ""
			if c.origin.file >= 0 {
				where = " of " + name(int(c.origin.file))
			}
			if !yield(c.lapse(f, where), int(c.origin.file)) {
				return
			}
		}
	}
}

func (c laterCopy) lapse(f *File, where string) Lapse {
	this, first := c.method+"()", c.origin.method+"()"
	if c.method == "" {
		this, first = fmt.Sprintf("This %s statement", syntax.FirstWord(f.Text.Slice(c.Span))), "the one"
	}
	line := int(c.origin.line) + 1
	return Lapse{Place: c.Span, Origin: line, Message: fmt.Sprintf(
		"%s has the same shape as %s on line %d%s: %d statements that differ at most in names, values and conditions.",
		this, first, line, where, c.statements)}
}
