package javadoc

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style/internal/words"
)

// subject is a file's public type, or else its first, of which its comments speak. It holds no text.
type subject struct {
	*declaredType
	file          *measure.Digest
	ownSupertypes []string // those that are not the JDK's
	family        *family  // of its name or a supertype's, or nil
	// namesOtherKinds tells, without a project, that its code names the others of its family that it deals with.
	namesOtherKinds bool
}

// mention is a word in a comment that may be the name of another class.
type mention struct {
	source.Span
	written, name string // the name is in lower case
	comment       int    // its offset
	line          uint32 // its hash

	akin          bool // it is a kind in the subject's family
	afterThis     bool
	asSubject     bool // "this fox", "new fox", "the fox's"
	besideSubject bool // the line also names the subject
	inCode        bool
}

// reader finds the mentions of one file.
type reader struct {
	*measure.File
	subject  *subject
	ownName  string   // the subject's, in lower case
	ownWords []string // the names of the file's types and their supertypes, whole and in words, in lower case
	inCode   map[string]bool
}

// newReader gives nil for a class that can have no siblings.
func newReader(f *measure.File) *reader {
	r, own := &reader{File: f}, new(subject)
	for m := range membersOf(f.Digest) {
		if m.declares == nil {
			continue
		}
		if own.declaredType == nil || m.depth == 0 && m.public {
			own.declaredType = m.declares
		}
		for _, name := range m.declares.names() {
			r.ownWords = append(append(r.ownWords, nounsOf(name)...), strings.ToLower(name))
		}
	}
	if own.declaredType == nil {
		return nil
	}
	for _, name := range own.names() {
		parts := nounsOf(name)
		own.family = cmp.Or(own.family, nouns()[parts[len(parts)-1]].family)
	}
	own.file, own.ownSupertypes = f.Digest, slices.DeleteFunc(slices.Clone(own.supertypes), words.IsJDKSupertype)
	if r.subject, r.ownName = own, strings.ToLower(own.name); own.family == nil && len(own.ownSupertypes) == 0 {
		return nil
	}
	return r
}

// names gives its own, and then its supertypes'.
func (t *declaredType) names() []string { return append([]string{t.name}, t.supertypes...) }

// wordsIn gives the runs of letters and digits.
func wordsIn(text []byte, span source.Span) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		start := span.Start
		for i := span.Start; i <= span.End; i++ {
			if i < span.End && (text[i]|0x20-'a' < 26 || text[i]-'0' < 10 || text[i] == '_' || text[i] >= 0x80) {
				continue
			}
			if i > start && !yield(source.Span{Start: start, End: i}) {
				return
			}
			start = i + 1
		}
	}
}

func (r *reader) lower(word source.Span) string { return strings.ToLower(string(r.Text.Slice(word))) }

// nameOf gives a word in lower case, and a noun in the singular.
func (r *reader) nameOf(word source.Span) string {
	if noun := nounIn(r.Text.Slice(word)); noun != "" {
		return noun
	}
	return r.lower(word)
}

// mentions gives the words of the subject's family, and any other word that stands where a class speaks of itself.
func (r *reader) mentions() iter.Seq[mention] {
	return func(yield func(mention) bool) {
		text := r.Text.Bytes()
		for comment := range r.Marks(comments) {
			for line := range linesOf(text, comment.Span()) {
				if strings.IndexByte(";{}", text[line.End-1]) >= 0 {
					continue // commented-out code has its own rule
				}
				var before source.Span
				for word := range wordsIn(text, line) {
					if used := usageOf(text, before, word); used != plainly || r.subject.family != nil && nounIn(text[word.Start:word.End]) != "" {
						m, found := r.mentionAt(word, used, line)
						if m.comment = comment.Span().Start; found && !yield(m) {
							return
						}
					}
					before = word
				}
			}
		}
	}
}

// usage says whether a word stands where a class speaks of itself.
type usage uint8

const (
	plainly   usage = iota
	afterThis       // "this fox"
	asSubject       // "new fox", "the fox's"
)

func usageOf(text []byte, before, word source.Span) usage {
	follows := func(lead string) bool {
		return before.End-before.Start == len(lead) && before.End+1 == word.Start && text[before.Start]|0x20 == lead[0] &&
			bytes.EqualFold(text[before.Start:before.End], []byte(lead))
	}
	switch {
	case follows("this"):
		return afterThis
	case follows("new"), word.End+1 < len(text) && string(text[word.End:word.End+2]) == "'s":
		return asSubject
	}
	return plainly
}

func (r *reader) mentionAt(word source.Span, used usage, line source.Span) (m mention, found bool) {
	m.Span, m.afterThis, m.asSubject = word, used == afterThis, used != plainly
	m.name = r.nameOf(word)
	noun := nouns()[m.name]
	inFamily := noun.family != nil && noun.family == r.subject.family
	if !inFamily && !m.asSubject || r.isOwn(m.name) {
		return m, false
	}
	m.written, m.line, m.akin = string(r.Text.Slice(word)), hashOf(r.Text.Slice(line)), inFamily && noun.isKind
	m.besideSubject, m.inCode = r.namesSubject(line), r.codeNames(m.name)
	lower := r.lower(line)
	return m, !slices.ContainsFunc(comparing, func(words string) bool { return strings.Contains(lower, words) })
}

// isOwn also takes a squid for the subject of a class with a made-up name like Squiddo.
func (r *reader) isOwn(word string) bool {
	return slices.Contains(r.ownWords, word) || strings.HasPrefix(r.ownName, word) && !isNoun(r.ownName)
}

// A line that compares, gives an example or gives credit names another class on purpose.
var comparing = []string{"i.e", "(ie", "adapted", "based on", "inspired", "copied", "known as", "similar", "like ", "such as", "e.g", "instead of", " than "}

func (r *reader) namesSubject(line source.Span) bool {
	own, text := r.ownName, r.Text.Bytes()
	for word := range wordsIn(text, line) {
		if first := text[word.Start]; first < utf8.RuneSelf && strings.IndexByte(own, byte(unicode.ToLower(rune(first)))) != 0 {
			continue // a plural starts as its singular does
		}
		if _, found := singular(r.lower(word), func(s string) bool { return s == own }); found {
			return true
		}
	}
	return false
}

// codeNames reports whether a word stands by itself outside the comments: as a type, a constant or a string.
func (r *reader) codeNames(name string) bool {
	if r.inCode == nil {
		r.inCode = map[string]bool{}
		from := 0
		for comment := range r.Marks(comments) {
			r.readCode(source.Span{Start: from, End: comment.Span().Start})
			from = comment.Span().End
		}
		r.readCode(source.Span{Start: from, End: len(r.Text.Bytes())})
	}
	return r.inCode[name]
}

func (r *reader) readCode(code source.Span) {
	text := r.Text.Bytes()
	for word := range wordsIn(text, code) {
		if first := text[word.Start]; 'A' <= first && first <= 'Z' || word.Start > 0 && text[word.Start-1] == '"' {
			name := r.nameOf(word)
			r.inCode[name] = true
			if nouns()[name] == (noun{r.subject.family, true}) && !slices.Contains(r.ownWords, name) {
				r.subject.namesOtherKinds = true
			}
		}
	}
}
