package class

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style/comments"
	"github.com/traitlens/traitlens/analysis/syntax"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/profile"
)

const (
	shownExcerpts = 2
	// keptExcerpts are enough to choose from, once it is known which need the fewest masks.
	keptExcerpts = 16
	// A word stays only if a tenth of the submissions use it, and so many at least.
	fewestUsers = 3
)

// Subject is what an excerpt shows: a finding of a Rule, or else code on the high side of a Feature.
type Subject struct {
	Rule    *measure.Rule
	Feature *measure.Feature
}

// InComments reports whether the subject lies in comments, of which no excerpt holds any.
func (s Subject) InComments() bool {
	f := s.Feature
	if s.Rule != nil {
		f = s.Rule.Feature
	}
	return f.Heading == comments.Rule.Feature.Heading
}

// offer is one submission's excerpt on each subject, and the words of its code.
type offer struct {
	cuts  map[Subject]cut
	words map[string]bool
}

func offerOf(s Submission, files []profile.Measured) offer {
	o := offer{map[Subject]cut{}, map[string]bool{}}
	code := map[string]codeLines{}
	for _, file := range files {
		// What does not parse may be prose, or a part of a string.
		if file.Skipped == nil && !file.Broken {
			if tree, err := syntax.Parse(file.Text); err == nil {
				code[file.Path] = codeOf(tree)
				tree.Release()
			}
		}
		for word := range code[file.Path].words() {
			o.words[word] = true
		}
	}
	for _, file := range s.Files {
		if code[file.Path] == nil {
			continue
		}
		for _, f := range file.Findings {
			found := code[file.Path].cut(f.Line, f.LastLine)
			if f.First != nil {
				found = code[cmp.Or(f.First.Path, file.Path)].twin(f.First.Line, code[file.Path][f.Line-1:f.LastLine]).beside(found)
			}
			if found != nil && f.Norm != nil {
				found[0].against = Against{f.Norm.Variant().Words, f.Norm.Whose == measure.OfCourse}
			}
			o.consider(Subject{Rule: f.Rule}, found)
		}
	}
	for _, r := range s.Project.Readings() {
		if side, outer := sideOf(r); outer && side.High {
			o.consider(Subject{Feature: r.Feature}, largestPlace(r.Feature, files, code))
		}
	}
	return o
}

func (o offer) consider(subject Subject, found cut) {
	if best, has := o.cuts[subject]; found != nil && !subject.InComments() && (!has || best.isShortened() && !found.isShortened()) {
		o.cuts[subject] = found
	}
}

func largestPlace(f *measure.Feature, files []profile.Measured, code map[string]codeLines) (found cut) {
	var largest source.Span
	for _, file := range files {
		for _, place := range file.Places(f) {
			if place.End-place.Start <= largest.End-largest.Start {
				continue
			}
			if c := code[file.Path].cut(file.Text.LineOf(place.Start)+1, file.Text.LineOf(place.End)+1); c != nil {
				found, largest = c, place
			}
		}
	}
	return found
}

// excerpts gathers a few cuts on each subject, and learns which words are too rare to be shown.
type excerpts struct {
	cuts     map[Subject][]cut
	users    Counts[string]  // submissions by a word of their code
	personal map[string]bool // the parts of the submissions' names, in lower case
}

func newExcerpts(submissions []dataset.Submission) *excerpts {
	e := &excerpts{map[Subject][]cut{}, Counts[string]{}, map[string]bool{}}
	for _, s := range submissions {
		for _, part := range partsOf(s.Name) {
			e.personal[part] = true
		}
	}
	return e
}

func (e *excerpts) add(o offer) {
	for word := range o.words {
		e.users[word]++
	}
	for subject, found := range o.cuts {
		// By a hash, for the first in the class's order would tell whose they are.
		cuts := append(e.cuts[subject], found)
		slices.SortStableFunc(cuts, func(a, b cut) int { return cmp.Compare(a.hash(), b.hash()) })
		cuts = slices.CompactFunc(cuts, func(a, b cut) bool { return a.hash() == b.hash() })
		e.cuts[subject] = cuts[:min(len(cuts), keptExcerpts)]
	}
}

// HasExcerpts reports whether excerpts were asked for.
func (s *Summary) HasExcerpts() bool { return s.excerpts != nil }

// Excerpts gives code on a subject, each from another submission. It has no comment, string, package or import,
// and of names and numbers only those that are common in the class and no part of a student's name.
func (s *Summary) Excerpts(subject Subject) (all []Excerpt) {
	e := s.excerpts
	if e == nil {
		return nil
	}
	harmless := func(word string) bool {
		return e.users[word] >= max(fewestUsers, s.Submissions/10) && !slices.ContainsFunc(partsOf(word), func(part string) bool { return e.personal[part] })
	}
	for _, c := range e.cuts[subject] {
		if excerpt := c.masked(harmless); !slices.ContainsFunc(all, func(other Excerpt) bool { return other.Text == excerpt.Text }) {
			all = append(all, excerpt)
		}
	}
	slices.SortStableFunc(all, func(a, b Excerpt) int { return cmp.Compare(a.flaws, b.flaws) })
	return all[:min(len(all), shownExcerpts)]
}

// partsOf splits a person's name or an identifier into words in lower case, and gives all of them joined too.
func partsOf(name string) []string {
	parts := namePart().FindAllString(name, -1)
	if len(parts) > 1 {
		parts = append(parts, strings.Join(parts, ""))
	}
	for i, part := range parts {
		parts[i] = strings.ToLower(part)
	}
	return parts
}

var namePart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\p{Lu}?[\p{Ll}\p{Lo}\p{M}]{2,}|\p{Lu}{2,}|\d{4,}`) })
