// Package clones finds copied code, within a file and across a project.
package clones

import (
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"sort"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Topic is duplication.
var Topic = &measure.Topic{
	Heading:    "Methods",
	Rationales: rationales,
	Features:   []*measure.Feature{Duplication},
	Rules:      []*measure.Rule{Rule},
	Hovers:     []measure.Hover{{Places: cloneStarts, Feature: Duplication, Precedence: measure.Faulty}},
	Probes:     []*measure.Probe{fragments},
	Annotate:   nameOriginals,
}

// Duplication is the share of code that lies in clones.
var Duplication = &measure.Feature{
	ID: "duplication", Title: "duplication", Unit: measure.PerLine, Source: measure.Biel, AcrossFiles: true, RisesWithSize: true,
	More: "copied code", Less: "little copied code",
	About: "Code lines in later copies, over all code lines. Two methods or compound statements are copies when they " +
		"have one shape once names, literal values, comments, layout, braces round a single statement and the conditions " +
		"of branches and loops are dropped. Types are kept, a method's parameter and return types among them.",
	Example: "if (a) { p(); q(); r(); s(); }\nif (b) { t(); u(); v(); w(); }  // 1 of 2",
	Notes: "A copy has at least five statements, one of them a branch or a loop, and only the outermost one counts. " +
		"In a project, copies are also found across files, taken in the order of their paths.",
	Statistic: measure.Statistic{
		Of: clonedLines, Read: measure.RateOf(clonedLines).Read, Across: places,
		Aggregate: func(project *measure.Project) measure.Value {
			lines := 0
			for _, file := range acrossFiles.In(project) {
				for i := range file.clones {
					lines += file.clones[i].ownLines
				}
			}
			return measure.Ratio(lines, project.CodeLines)
		},
	},
}

func places(file measure.ProjectFile, project *measure.Project) (places []measure.Place) {
	for _, c := range clonesOf(file.Digest, &measure.Surroundings{Path: file.Path, Project: project}) {
		places = append(places, measure.Place{Span: c.Span, Original: c.original.location(), OriginalLines: c.original.lines})
	}
	return places
}

// clonedLines marks each clone of code in the same file with its code lines. The detail is its original's offset.
var clonedLines = &measure.Probe{File: func(f *measure.File, marks []measure.Mark) []measure.Mark {
	for _, c := range originals(nil).clonesAmong(f.Records(fragments), 0) {
		marks = append(marks, measure.Mark{Value: int64(c.ownLines), Detail: uint32(c.original.offset)}.At(c.Span))
	}
	return marks
}}

var cloneStarts = &measure.Probe{File: func(f *measure.File, marks []measure.Mark) []measure.Mark {
	for m := range f.Marks(clonedLines) {
		start := m.Span().Start
		marks = append(marks, m.At(source.Span{Start: start, End: start + len(syntax.FirstWord(f.Text.Slice(m.Span())))}))
	}
	return marks
}}

// nameOriginals tells each method that is a clone which method it repeats.
func nameOriginals(f *measure.File, declarations []measure.Declaration) {
	at := func(offset int) (int, bool) {
		return slices.BinarySearchFunc(declarations, offset, func(d measure.Declaration, at int) int { return d.NameSpan.Start - at })
	}
	for m := range f.Marks(clonedLines) {
		if i, isMethod := at(m.Span().Start); isMethod {
			if original, ok := at(int(m.Detail)); ok {
				declarations[i].CopyOf = declarations[original].Name
			}
		}
	}
}

// Rule points at each clone.
var Rule = &measure.Rule{
	ID: "duplication", About: "A method or statement that has the same shape as an earlier one.", Feature: Duplication,
	Find: func(in measure.Context) iter.Seq[measure.Finding] {
		return func(yield func(measure.Finding) bool) {
			file := in.Digest
			found := measure.Basis(in, func(around *measure.Surroundings, last *worded) *worded {
				clones := clonesOf(file, around)
				if last != nil && slices.Equal(clones, last.clones) {
					return last
				}
				return word(clones, around.Path)
			})
			decide := func(f *measure.Finding) bool { return found().complete(f) }
			for r := range file.Records(fragments) { // any can repeat one in another file
				if !yield(measure.Finding{Place: r.Span, Decide: decide}) {
					return
				}
			}
		}
	},
}

// worded is the clones of a file, each with its message and the place of its original.
type worded struct {
	clones   []clone
	messages []string
	firsts   []measure.Location
}

func word(clones []clone, path string) *worded {
	w := &worded{clones, make([]string, len(clones)), make([]measure.Location, len(clones))}
	for i, c := range clones {
		w.messages[i], w.firsts[i] = message(c, path), c.original.location()
	}
	return w
}

// complete reports whether a finding's place is a clone.
func (w *worded) complete(f *measure.Finding) bool {
	i := sort.Search(len(w.clones), func(i int) bool { return w.clones[i].Start >= f.Place.Start })
	if i == len(w.clones) || w.clones[i].Span != f.Place {
		return false
	}
	f.First, f.Message = &w.firsts[i], w.messages[i]
	return true
}

func message(c clone, path string) string {
	this, first, at, where := c.method+"()", c.original.method+"()", c.original.location(), ""
	if c.method == "" {
		this, first = "This "+c.keyword+" statement", "the one"
	}
	if at.Path != "" {
		// The path from one file to the other is short, and tells apart two files of one name.
		if relative, err := filepath.Rel(filepath.Dir(path), at.Path); err == nil {
			at.Path = filepath.ToSlash(relative)
		}
		where = " of " + at.Path
	}
	return fmt.Sprintf("%s has the same shape as %s on line %d%s: %d statements that differ at most in names, values and conditions.",
		this, first, at.Line, where, c.statements)
}
