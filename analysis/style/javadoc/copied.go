package javadoc

import (
	"iter"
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
	var asked []string // of the project, the last time
	return func(around *measure.Surroundings, last *[]string) *[]string {
		project := outlineOf(around.Project)
		if last != nil && around.Followed && !project.mayAnswerAnew(asked) {
			return last
		}
		search := search{subject: s, project: project, starter: outlineOf(around.Starter), found: map[string]namesakes{}, asked: asked[:0]}
		messages, reported := make([]string, len(mentions)), -1
		for i := range mentions {
			if m := &mentions[i]; m.comment != reported {
				if evidence := search.evidence(m); evidence != "" {
					messages[i], reported = "This comment in "+s.name+" says “"+m.written+"”"+evidence, m.comment
				}
			}
		}
		if asked = search.asked; last != nil && slices.Equal(*last, messages) {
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
