package javadoc

import (
	"cmp"
	"fmt"
	"iter"
	"path/filepath"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/measure"
)

// Copied points at a comment that was pasted from another class and still speaks of it.
var Copied = &measure.Rule{
	ID: "doc-copied", Feature: Documented,
	About: "A comment that was pasted from another class and still speaks of it.",
	Find: func(in measure.Context) iter.Seq[measure.Finding] {
		return func(yield func(measure.Finding) bool) {
			r := newReader(in.File)
			if r == nil {
				return
			}
			reported := -1 // a comment draws one finding, and candidates are decided in text order
			var reportedIn *measure.Project
			subject, byName := r.subject, map[string]*namesakes{}
			for m := range r.mentions() {
				others := cmp.Or(byName[m.name], new(namesakes))
				byName[m.name] = others
				decide := func(around *measure.Surroundings, f *measure.Finding) bool {
					project := outlineOf(around.Project)
					if others.lookUp(subject, &m, project, around.Starter); others.fair {
						return false
					}
					evidence := subject.evidence(&m, others, project)
					if evidence == "" || reported == m.comment && reportedIn == around.Project {
						return false
					}
					reported, reportedIn = m.comment, around.Project
					f.Message = fmt.Sprintf("This comment in %s says “%s”%s", subject.name, m.written, evidence)
					return true
				}
				if !yield(measure.Finding{Place: m.Span, Decide: decide}) {
					return
				}
			}
		}
	},
}

// comments marks each comment, also one that was handed out, since that can be pasted too.
// A segment's record holds the hashes of their lines, by which another file knows its copies.
var comments = &measure.Probe{Segment: func(s *measure.Scanner) {
	all, text := s.Tree.CommentsIn(s.Span), s.Tree.Text.Bytes()
	if len(all) == 0 {
		return
	}
	lines := make([]uint32, 0, 2*len(all))
	for _, c := range all {
		s.Mark(c.Span, 1)
		for line := range linesOf(text, c.Span) {
			lines = append(lines, hashOf(text[line.Start:line.End]))
		}
	}
	s.Record(all[0].Span, 0, lines)
}}

func hashOf(line []byte) uint32 { return uint32(xxhash.Sum64(line)) }

var commentLines = &measure.PerFile[[]uint32]{Compute: func(file *measure.Digest) (hashes []uint32) {
	for r := range file.Records(comments) {
		hashes = append(hashes, r.Data.([]uint32)...)
	}
	return hashes
}}

// namesakes is what a project has of a word that a file mentions.
type namesakes struct {
	known bool
	among *typeNames // for which the rest holds; nil without a project

	fair           bool // the word is no class's name, or that of a supertype
	classes        []namesake
	hasNothingLike bool
}

type namesake struct {
	file    int32
	sibling bool
}

// lookUp takes a project and starter code that can be nil.
func (n *namesakes) lookUp(s *subject, m *mention, project *outline, starterCode *measure.Project) {
	var among *typeNames
	if project != nil {
		among = project.typeNames
	}
	if n.known && n.among == among {
		return
	}
	starter := outlineOf(starterCode)
	name, isClass := singular(m.name, func(word string) bool { return project.named(word) != nil || starter.named(word) != nil })
	*n = namesakes{known: true, among: among, fair: !isClass && !m.akin || s.descendsFrom(name, project)}
	n.hasNothingLike = project != nil && !project.hasNameLike(name)
	for _, other := range project.named(name) {
		sibling := slices.ContainsFunc(project.at(other).supertypes, func(t string) bool { return slices.Contains(s.ownSupertypes, t) })
		n.classes = append(n.classes, namesake{other.file, sibling})
	}
}

// evidence ends the sentence on a mention that is left over from another class. It is empty for a fair mention.
func (s *subject) evidence(m *mention, others *namesakes, project *outline) string {
	for _, other := range others.classes {
		file := project.files[other.file]
		// Where the code deals with the other class, the line may be at home here and have been pasted there.
		if (m.akin || other.sibling) && !m.besideSubject && (m.asSubject || !m.inCode) && slices.Contains(commentLines.Of(file.Digest), m.line) {
			return fmt.Sprintf(". The same line stands in %s, so it looks pasted from there.", filepath.Base(file.Path))
		}
	}
	switch {
	case m.akin && m.afterThis && !m.besideSubject:
		return " as if that were this class. It looks pasted from another."
	case m.inCode:
	case project != nil && len(project.files) > 1:
		if others.hasNothingLike {
			return ", but the project has no such class. It looks pasted from older code."
		}
	case m.akin && s.namesOtherKinds:
		return ", which its code never names. It looks pasted from another class."
	}
	return ""
}

func (s *subject) descendsFrom(name string, project *outline) bool {
	if project.named(name) == nil {
		return false
	}
	ancestors, _ := (&hierarchy{file: s.file, project: project}).ancestorsOf(s.declaredType)
	return slices.ContainsFunc(project.named(name), func(n typeNumber) bool { return slices.Contains(ancestors, project.at(n)) })
}
