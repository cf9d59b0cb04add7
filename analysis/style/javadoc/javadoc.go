// Package javadoc measures doc comments, and finds those that are missing or that no longer fit their code.
package javadoc

import (
	"sync/atomic"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Topic is documentation.
var Topic = &measure.Topic{
	Heading:    "Comments",
	Rationales: rationales,
	Features:   []*measure.Feature{Documented},
	Rules:      []*measure.Rule{Missing, Mismatch, Copied},
	Probes:     []*measure.Probe{members, mismatches, comments},
}

// Documented is the share of the public types and methods that have a doc comment.
var Documented = &measure.Feature{
	ID: "documented", Title: "documented public types and methods", Unit: measure.Share, Source: measure.Ours, AcrossFiles: true,
	More: "many doc comments", Less: "few doc comments",
	LessExceptions: "gaps in doc comments", Counts: "public types and methods have one",
	About: "The share of public types, methods and constructors that have a doc comment with a word in it. " +
		"Overrides inherit theirs, and are left out.",
	Example: "/** A pile of cards. */ public class Deck {\n    public void deal() { } }  // 1 of 2",
	Notes: "A method is an override if it has `@Override`, or the name and the number of parameters of a method of a supertype: " +
		"`Object`, a common JDK type, or one in the file or, for a project, in any file. " +
		"Members of private, local and anonymous classes do not count. " +
		"`doc-mismatch` has a quick fix only where it loses no words: for a name in the wrong case, and a tag with nothing after it.",
	Statistic: measure.Statistic{
		Of: publicMembers, Read: measure.MeanOf(publicMembers).Read, Across: documentedIn,
		Aggregate: func(project *measure.Project) measure.Value {
			habit := acrossFiles.In(project).habit
			return measure.Ratio(habit.Count, habit.Total)
		},
	},
}

// publicMembers has the value 1 for one that is documented. It is a second pass, since a method needs its type's header.
var publicMembers = &measure.Probe{File: func(f *measure.File, marks []measure.Mark) []measure.Mark {
	counted, i := countedIn(f.Digest), 0
	for r := range f.Records(members) {
		if counted[i] {
			marks = append(marks, measure.Mark{Value: int64(measure.OneIf(r.Data.(*member).above == docComment))}.At(r.Span))
		}
		i++
	}
	return marks
}}

type countedMembers struct {
	fingerprint uint64 // of all the file's members
	counted     []bool
}

// latest spares a keystroke the search for overrides, since few change a header.
var latest atomic.Pointer[countedMembers]

// countedIn says for each of a file's members whether it needs a doc comment.
func countedIn(file *measure.Digest) []bool {
	fingerprint, n := uint64(0), 0
	for r := range file.Records(members) {
		fingerprint, n = syntax.Mix(syntax.Mix(fingerprint, r.Key), r.Data.(*member).fingerprint), n+1
	}
	if known := latest.Load(); known != nil && known.fingerprint == fingerprint && len(known.counted) == n {
		return known.counted
	}
	counted := make([]bool, n)
	for m := range (&hierarchy{file: file}).needingDoc() {
		counted[m.index] = true
	}
	latest.Store(&countedMembers{fingerprint, counted})
	return counted
}

func documentedIn(file measure.ProjectFile, project *measure.Project) (places []measure.Place) {
	for m := range (&hierarchy{file: file.Digest, project: outlineOf(project)}).needingDoc() {
		if m.above == docComment {
			places = append(places, measure.Place{Span: m.Span})
		}
	}
	return places
}
