// Package javadoc measures doc comments, and finds those that are missing or that no longer fit their code.
package javadoc

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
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
			habit := projectHabit.In(project)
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
	for m := range needingDoc(file, nil) {
		counted[m.index] = true
	}
	latest.Store(&countedMembers{fingerprint, counted})
	return counted
}

func documentedIn(file measure.ProjectFile, project *measure.Project) (places []measure.Place) {
	for m := range needingDoc(file.Digest, outlineOf(project)) {
		if m.above == docComment {
			places = append(places, measure.Place{Span: m.Span})
		}
	}
	return places
}

func habitOf(file *measure.Digest, project *outline) (habit measure.Evidence) {
	for m := range needingDoc(file, project) {
		habit.Count, habit.Total = habit.Count+measure.OneIf(m.above == docComment), habit.Total+1
	}
	return habit
}

// projectHabit is how many of a project's public members are documented. It outlasts the edits within bodies and comments.
var projectHabit = &measure.Derived[*measure.Evidence]{Compute: func(project *measure.Project) *measure.Evidence {
	sum, types := new(measure.Evidence), outlines.In(project)
	for _, file := range project.Files {
		habit := habitOf(file.Digest, types)
		sum.Count, sum.Total = sum.Count+habit.Count, sum.Total+habit.Total
	}
	return sum
}, Same: func(before, after *measure.Digest) bool {
	return slices.EqualFunc(slices.Collect(membersOf(before)), slices.Collect(membersOf(after)), func(a, b placedMember) bool {
		return a.signature == b.signature && a.fingerprint == b.fingerprint && a.above == b.above
	})
}}

// Undocumented gives the lines, from 1, of a file's public types and methods that have no doc comment.
func Undocumented(file *measure.Digest, project *measure.Project) (lines []int) {
	for m := range needingDoc(file, outlines.In(project)) {
		if m.above != docComment && !m.mayOverride {
			lines = append(lines, int(m.line)+1)
		}
	}
	return lines
}

// Missing points at what is undocumented, where the habit is to document.
var Missing = &measure.Rule{
	ID: "doc-missing", Feature: Documented,
	About: "A public type or method without a doc comment, where most in the file, the project or the starter code have one.",
	Find: func(in measure.Context) iter.Seq[measure.Finding] {
		return func(yield func(measure.Finding) bool) {
			file, verdictAmid := in.Digest, missingVerdicts(in.Digest)
			for m := range needingDoc(file, nil) {
				if m.above == docComment {
					continue
				}
				name, lack := string(in.Text.Slice(m.Span)), lacks[m.above]
				if m.declares == nil {
					name += "()"
				} else if m.depth == 0 && hasDocAboveImports(in.File) {
					lack = "has its doc comment above the imports, where javadoc does not read it"
				}
				decide := func(around *measure.Surroundings, f *measure.Finding) bool {
					verdict := verdictAmid(around)
					if !verdict.stands[f.Place.Start] {
						return false
					}
					f.Message = name + " " + lack + ". " + verdict.citation
					return true
				}
				if !yield(measure.Finding{Place: m.Span, Decide: decide}) {
					return
				}
			}
		}
	},
}

// missingVerdict says which of a file's undocumented members draw a finding, once the project's supertypes are known.
type missingVerdict struct {
	stands   map[int]bool // by offset
	citation string
}

// missingVerdicts judges a file anew only where some member of its project has changed.
func missingVerdicts(file *measure.Digest) func(*measure.Surroundings) *missingVerdict {
	var verdict *missingVerdict
	var judgedBy *measure.Evidence
	return func(around *measure.Surroundings) *missingVerdict {
		var habit *measure.Evidence
		if around.Project != nil {
			habit = projectHabit.In(around.Project)
		}
		if verdict == nil || habit != judgedBy {
			verdict, judgedBy = judgeMissing(file, around.Project, around.Starter), habit
		}
		return verdict
	}
}

func judgeMissing(file *measure.Digest, project, starter *measure.Project) *missingVerdict {
	habit, citation := habitOf(file, outlineOf(project)), "%d of your %d public types and methods in this file have a doc comment."
	if !habit.Steady() && project != nil {
		habit, citation = *projectHabit.In(project), "%d of your %d public types and methods in this project have a doc comment."
	}
	if !habit.Steady() && starter != nil {
		habit, citation = *projectHabit.In(starter), "In the starter code, %d of %d public types and methods have a doc comment."
	}
	if !habit.Steady() {
		return new(missingVerdict)
	}
	stands := map[int]bool{}
	for m := range needingDoc(file, outlineOf(project)) {
		if m.above != docComment && !m.mayOverride {
			stands[m.Start] = true
		}
	}
	return &missingVerdict{stands, fmt.Sprintf(citation, habit.Count, habit.Total)}
}

func hasDocAboveImports(f *measure.File) bool {
	for comment := range f.Marks(comments) {
		below := bytes.TrimLeft(f.Text.Bytes()[comment.Span().End:], " \t\r\n")
		if isTraditional(f.Text.Slice(comment.Span())) && bytes.HasPrefix(below, []byte("import ")) {
			return true
		}
	}
	return false
}

var lacks = [...]string{
	noComment:       "is not documented",
	plainComment:    "has only a plain comment, which javadoc and editors do not show: start it with /**",
	emptyDocComment: "has a doc comment without a word",
	lateDocComment:  "has its doc comment below an annotation, where javadoc does not read it",
}
