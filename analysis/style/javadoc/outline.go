package javadoc

import (
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
)

// knownType is a type whose methods can be looked up.
type knownType struct {
	*declaredType
	methods []uint64 // the signatures that can be overridden
}

// fileTypes is what one file adds to an outline.
type fileTypes struct {
	types  []knownType // in text order
	keys   []string    // their names in lower case
	words  []string    // as in an outline, and not sorted
	byName map[string]*knownType
}

var typesIn = &measure.PerFile[*fileTypes]{Compute: func(file *measure.Digest) *fileTypes {
	f := &fileTypes{byName: map[string]*knownType{}}
	for m := range membersOf(file) {
		if m.declares != nil {
			f.types = append(f.types, knownType{declaredType: m.declares})
		} else if m.inheritable && m.owner != nil {
			i := len(f.types) - 1
			for f.types[i].declaredType != m.owner {
				i--
			}
			f.types[i].methods = append(f.types[i].methods, m.signature)
		}
	}
	for i, t := range f.types {
		key := strings.ToLower(t.name)
		f.byName[t.name], f.keys = &f.types[i], append(f.keys, key)
		f.words = append(append(f.words, key), nounsOf(t.name)...)
	}
	f.words = slices.Compact(f.words)
	return f
}}

// typeNames finds a project's types by their names. It outlasts all edits but those to a type's name or supertypes.
type typeNames struct {
	inLowerCase map[string][]typeNumber
	first       map[string]typeNumber
	words       []string // the names and the words of those, in lower case and sorted: arctic, arcticfox, fox
}

type typeNumber struct {
	file, inFile  int32
	*declaredType // of some version of it
}

var namesOfTypes = &measure.Derived[*typeNames]{Compute: func(project *measure.Project, earlier *typeNames) *typeNames {
	if earlier != nil && project.SameBut(sameHeaders) {
		return earlier
	}
	names := &typeNames{inLowerCase: make(map[string][]typeNumber, len(project.Files)), first: make(map[string]typeNumber, len(project.Files))}
	for i, file := range project.Files {
		own := typesIn.Of(file.Digest)
		for j, t := range own.types {
			number := typeNumber{int32(i), int32(j), t.declaredType}
			names.inLowerCase[own.keys[j]] = append(names.inLowerCase[own.keys[j]], number)
			if _, taken := names.first[t.name]; !taken {
				names.first[t.name] = number
			}
		}
		names.words = append(names.words, own.words...)
	}
	slices.Sort(names.words)
	return names
}}

func sameHeaders(before, after *measure.Digest) bool {
	return slices.EqualFunc(typesIn.Of(before).types, typesIn.Of(after).types, knownType.sameHeader)
}

func (t knownType) sameHeader(other knownType) bool {
	return t.name == other.name && slices.Equal(t.supertypes, other.supertypes)
}

// outline is the types of a project.
type outline struct {
	*typeNames
	files []measure.ProjectFile

	changedWords []string // of the types in the files whose headers or comments differ in the earlier version
	allNew       bool     // there is none to go by; a lone file is judged otherwise
}

var outlines = &measure.Derived[*outline]{Compute: func(project *measure.Project, earlier *outline) *outline {
	o := &outline{typeNames: namesOfTypes.In(project), files: project.Files}
	o.allNew = earlier == nil || min(len(earlier.files), len(o.files)) < 2
	for file := range project.Changed(sameToComments) {
		o.changedWords = append(o.changedWords, typesIn.Of(file).words...)
	}
	return o
}}

func sameToComments(before, after *measure.Digest) bool {
	return sameHeaders(before, after) && slices.Equal(commentLines.Of(before), commentLines.Of(after))
}

// mayAnswerAnew reports whether the earlier version may have had other types like some words, or other comments in them.
func (o *outline) mayAnswerAnew(asked []string) bool {
	return o.allNew || slices.ContainsFunc(o.changedWords, func(changed string) bool {
		return slices.ContainsFunc(asked, func(word string) bool { return strings.HasPrefix(changed, word) })
	})
}

func (o *outline) at(n typeNumber) *knownType {
	return &typesIn.Of(o.files[n.file].Digest).types[n.inFile]
}

// named gives the types whose name is a word in lower case. A nil outline has none.
func (o *outline) named(word string) []typeNumber {
	if o == nil {
		return nil
	}
	return o.inLowerCase[word]
}

// hasNameLike reports whether a word of a type's name starts with another, as a playful or a misspelt name does.
func (o *outline) hasNameLike(word string) bool {
	i, _ := slices.BinarySearch(o.words, word)
	return i < len(o.words) && strings.HasPrefix(o.words[i], word)
}

// outlineOf gives nil without a project.
func outlineOf(project *measure.Project) *outline {
	if project == nil {
		return nil
	}
	return outlines.In(project)
}
