package javadoc

import (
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
			mentions := slices.Collect(r.mentions())
			if mentions == nil {
				return
			}
			messages := measure.Basis(in, r.subject.judge(mentions))
			for i, m := range mentions {
				decide := func(f *measure.Finding) bool {
					f.Message = (*messages())[i]
					return f.Message != ""
				}
				if !yield(measure.Finding{Place: m.Span, Decide: decide}) {
					return
				}
			}
		}
	},
}

// judge gives a message for each mention that draws a finding, which in one comment only the first does.
func (s *subject) judge(mentions []mention) func(*measure.Surroundings, *[]string) *[]string {
	var named []*namesakes
	byName := map[string]*namesakes{}
	for _, m := range mentions {
		if byName[m.name] == nil {
			byName[m.name] = &namesakes{word: m.name, akin: m.akin}
			named = append(named, byName[m.name])
		}
	}
	return func(around *measure.Surroundings, last *[]string) *[]string {
		project, news := outlineOf(around.Project), false
		for _, others := range named {
			news = others.lookUp(s, project, around.Starter) || news
		}
		if !news {
			return last
		}
		messages, reported := make([]string, len(mentions)), -1
		for i := range mentions {
			if m := &mentions[i]; m.comment != reported {
				if evidence := s.evidence(m, byName[m.name], project); evidence != "" {
					messages[i], reported = "This comment in "+s.name+" says “"+m.written+"”"+evidence, m.comment
				}
			}
		}
		if last != nil && slices.Equal(*last, messages) {
			return last
		}
		return &messages
	}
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
	word string
	akin bool // as in a mention

	known bool
	among *typeNames // for which the rest holds; nil without a project

	fair           bool // the word is no class's name, or that of a supertype
	hasNothingLike bool
	sources        []namesake // the classes that a comment can have been pasted from
}

type namesake struct {
	number int32
	file   *measure.Digest
}

// lookUp reports whether it may have found anything new. The project and the starter code can be nil.
func (n *namesakes) lookUp(s *subject, project *outline, starterCode *measure.Project) (news bool) {
	var among *typeNames
	if project != nil {
		among = project.typeNames
	}
	if news = !n.known || n.among != among; news {
		starter := outlineOf(starterCode)
		name, isClass := singular(n.word, func(word string) bool { return project.named(word) != nil || starter.named(word) != nil })
		n.known, n.among, n.sources = true, among, n.sources[:0]
		if n.fair = !isClass && !n.akin || s.descendsFrom(name, project); n.fair {
			return true
		}
		n.hasNothingLike = project != nil && !project.hasNameLike(name)
		for _, other := range project.named(name) {
			if n.akin || slices.ContainsFunc(project.at(other).supertypes, func(t string) bool { return slices.Contains(s.ownSupertypes, t) }) {
				n.sources = append(n.sources, namesake{number: other.file})
			}
		}
	}
	for i, source := range n.sources {
		if now := project.files[source.number].Digest; now != source.file {
			n.sources[i].file, news = now, true
		}
	}
	return news
}

// evidence ends the sentence on a mention that is left over from another class. It is empty for a fair mention.
func (s *subject) evidence(m *mention, others *namesakes, project *outline) string {
	if others.fair {
		return ""
	}
	// Where the code deals with the other class, the line may be at home here and have been pasted there.
	if !m.besideSubject && (m.asSubject || !m.inCode) {
		for _, source := range others.sources {
			if slices.Contains(commentLines.Of(source.file), m.line) {
				return ". The same line stands in " + filepath.Base(project.files[source.number].Path) + ", so it looks pasted from there."
			}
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
