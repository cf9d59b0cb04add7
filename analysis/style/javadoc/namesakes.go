package javadoc

import (
	"path/filepath"
	"slices"
	"strings"
)

// search looks for the classes that a subject's comments may have been pasted from.
type search struct {
	*subject
	project, starter *outline // each can be nil

	found     map[string]namesakes // by a mention's name
	ancestors []*knownType         // nil until they are needed
	asked     []string             // all the words that it looked up in the project, in lower case
}

// namesakes is what a project has of a word that a file mentions.
type namesakes struct {
	fair           bool // the word is no class's name, or that of a supertype
	hasNothingLike bool
	classes        []typeNumber
}

func (s *search) namesakesOf(m *mention) namesakes {
	if found, known := s.found[m.name]; known {
		return found
	}
	name, isClass := singular(m.name, func(word string) bool {
		s.asked = append(s.asked, word)
		return s.project.named(word) != nil || s.starter.named(word) != nil
	})
	found := namesakes{classes: s.project.named(name)}
	found.fair = !isClass && !m.akin || slices.ContainsFunc(found.classes, s.descendsFrom)
	found.hasNothingLike = !found.fair && s.project != nil && found.classes == nil && !s.project.hasNameLike(name)
	s.found[m.name] = found
	return found
}

func (s *search) descendsFrom(other typeNumber) bool {
	if s.ancestors == nil {
		types := hierarchy{file: s.file, project: s.project, ancestors: []*knownType{}}
		s.ancestors, _ = types.ancestorsOf(s.declaredType)
		for _, name := range types.sought {
			s.asked = append(s.asked, strings.ToLower(name))
		}
	}
	// A name is quicker to compare than a type is to fetch.
	return slices.ContainsFunc(s.ancestors, func(t *knownType) bool { return t.name == other.name && t == s.project.at(other) })
}

func (s *search) isSibling(other typeNumber) bool {
	return slices.ContainsFunc(other.supertypes, func(t string) bool { return slices.Contains(s.ownSupertypes, t) })
}

// evidence ends the sentence on a mention that is left over from another class. It is empty for a fair mention.
func (s *search) evidence(m *mention) string {
	others := s.namesakesOf(m)
	if others.fair {
		return ""
	}
	// Where the code deals with the other class, the line may be at home here and have been pasted there.
	if !m.besideSubject && (m.asSubject || !m.inCode) {
		for _, other := range others.classes {
			if file := s.project.files[other.file]; (m.akin || s.isSibling(other)) && slices.Contains(commentLines.Of(file.Digest), m.line) {
				return ". The same line stands in " + filepath.Base(file.Path) + ", so it looks pasted from there."
			}
		}
	}
	switch {
	case m.akin && m.afterThis && !m.besideSubject:
		return " as if that were this class. It looks pasted from another."
	case m.inCode:
	case s.project != nil && len(s.project.files) > 1:
		if others.hasNothingLike {
			return ", but the project has no such class. It looks pasted from older code."
		}
	case m.akin && s.namesOtherKinds:
		return ", which its code never names. It looks pasted from another class."
	}
	return ""
}
