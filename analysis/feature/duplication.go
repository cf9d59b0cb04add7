package feature

import (
	"fmt"
	"iter"
	"slices"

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
				for _, c := range pool.origins.laterCopies(file.shapes, i) {
					lines += int(c.codeLines)
				}
			}
			return ratio(lines, pool.CodeLines)
		},
	},
}}

var copiedLines = newProbe(probe{across: func(f *File) (marks []mark) {
	for _, c := range f.copies {
		marks = append(marks, mark{value: int64(c.codeLines)}.at(c.Span))
	}
	return marks
}})

var copyStarts = newProbe(probe{across: func(f *File) (marks []mark) {
	for _, c := range f.copies {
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

type origins map[uint64]origin

type laterCopy struct {
	shape
	origin origin
}

// laterCopies adds a file's shapes, and gives the outermost of those that had been seen before.
func (seen origins) laterCopies(shapes []shape, file int) (copies []laterCopy) {
	for _, s := range shapes {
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

// DuplicationRule finds the copies within a file. Pool.Copies also finds those of other files.
var DuplicationRule = &Rule{
	ID: "duplication", About: "A method or statement that has the same shape as an earlier one.",
	lapses: func(f *File) iter.Seq[Lapse] {
		return func(yield func(Lapse) bool) {
			for _, c := range f.copies {
				if !yield(c.lapse(f, "")) {
					return
				}
			}
		}
	},
}

// Copies gives a file's copies of its own code and of that in the pool's files before an index, each with the
// index of the file that it copies, or -1. name says what a message calls a file.
func (p *Pool) Copies(f *File, index int, name func(file int) string) iter.Seq2[Lapse, int] {
	return func(yield func(Lapse, int) bool) {
		seen := origins{}
		for _, s := range f.digest.shapes {
			if first, known := p.origins[s.hash]; known && int(first.file) < index {
				seen[s.hash] = first
			}
		}
		for _, c := range seen.laterCopies(f.digest.shapes, -1) {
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

// HasCopies reports whether the file at an index holds a copy of code in an earlier one.
func (p *Pool) HasCopies(index int) bool {
	return slices.ContainsFunc(p.files[index].shapes, func(s shape) bool { return int(p.origins[s.hash].file) < index })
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
