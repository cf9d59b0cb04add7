package readability

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// A comment earns nothing for two shared words, as any sentence can have those by chance, and no more for a great many.
const leastShared, mostShared = 3, 16

// leastOwn is the fewest telling words that a comment must add to the names. With fewer it only repeats them.
const leastOwn = 2

// vocabulary counts the names of some code, and the words that its comments share with them.
type vocabulary struct {
	names, nameUses int
	letters         peak
	explained       int

	seen        set // names, the stems in them, and the stems that a comment has earned for
	hasComments bool
	// customary holds, for the letters e to k, the node index up to which a loop or a catch has declared it,
	// or -1 once the letter has stood for something else.
	customary ['k' - 'e' + 1]int
}

// What a key of the set stands for.
const (
	stemInName = iota + 1
	stemEarned
)

func (v *vocabulary) prepare(nodes int, hasComments bool) {
	v.seen, v.hasComments = set{keys: syntax.Zeroed(v.seen.keys, 64<<min(bits.Len(uint(nodes/32)), 10))}, hasComments
}

// name counts a use, and reports whether it is of a customary letter.
func (v *vocabulary) name(n syntax.Node) (customary bool) {
	name := n.Text()
	v.nameUses++
	customary = len(name) == 1 && v.isCustomary(n, name[0])
	if _, size := utf8.DecodeRune(name); size == len(name) && size < 3 && !customary { // 3 bytes can be a whole word, as in Chinese
		// It says nothing, so it is looked up at each use. Two names that become one letter then save nothing.
		v.names++
		if n.Kind() == syntax.Name { // T is how a type parameter is written
			v.letters.note(n.Line())
		}
	} else if v.seen.add(xxhash.Sum64(name)) {
		v.names++
		for rest := name; v.hasComments && len(rest) > 0; {
			var stem uint64
			if stem, rest = nextStem(rest); stem != 0 && !isCommon(stem) {
				v.seen.add(syntax.Mix(stem, stemInName))
			}
		}
	}
	return customary
}

// isCustomary reports whether a one-letter name is the i, j or k of a for loop, or the e of a catch.
func (v *vocabulary) isCustomary(n syntax.Node, letter byte) bool {
	declarer := syntax.For
	switch letter {
	case 'e':
		declarer = syntax.Catch
	case 'i', 'j', 'k':
	default:
		return false
	}
	until, owner := &v.customary[letter-'e'], n.Parent().Parent()
	if owner.Kind() == syntax.Variable && !n.Prev().Exists() {
		owner = owner.Parent()
	}
	declares := owner.Kind() == declarer && (n.Parent().Kind() == syntax.Declarator || n.Parent().Kind() == syntax.Parameter)
	switch inScope := n.Index() < *until; {
	case declares && !inScope && *until >= 0:
		*until = owner.After()
	case declares || !inScope || n.Kind() != syntax.Name || n.Prev().Kind() == syntax.Dot:
		*until = -1
	}
	return *until >= 0
}

// comment adds the words that a comment is the first to share with the names, if it also has words of its own.
func (v *vocabulary) comment(text []byte) {
	shared, own := make([]uint64, 0, mostShared), make([]uint64, 0, leastOwn)
	for len(text) > 0 && (len(shared) < mostShared || len(own) < leastOwn) {
		line := text[:min(source.LineLength(text)+1, len(text))]
		text = text[len(line):]
		for rest := prose(line); len(rest) > 0; {
			var stem uint64
			switch stem, rest = nextStem(rest); {
			case stem == 0:
			case v.seen.has(syntax.Mix(stem, stemInName)):
				shared = withRoom(shared, stem)
			case len(own) < leastOwn && !isCommon(stem):
				own = withRoom(own, stem)
			}
		}
	}
	if len(shared) >= leastShared && len(own) == leastOwn {
		for _, stem := range shared {
			v.explained += measure.OneIf(v.seen.add(syntax.Mix(stem, stemEarned)))
		}
	}
}

// withRoom adds a new stem, unless the list is full.
func withRoom(stems []uint64, stem uint64) []uint64 {
	if len(stems) == cap(stems) || slices.Contains(stems, stem) {
		return stems
	}
	return append(stems, stem)
}

// isCode reports whether a comment's line ends as a statement, a header or a call does.
func isCode(line []byte) bool {
	if bytes.HasSuffix(line, []byte{')'}) {
		open := bytes.IndexByte(line, '(')
		return open <= 0 || line[open-1] != ' ' || bytes.Contains(line, []byte(" = ")) // an aside has a space before it
	}
	return bytes.HasSuffix(line, []byte{';'}) || bytes.HasSuffix(line, []byte{'{'})
}

// prose leaves out of a comment's line what repeats names and explains nothing: code, and a tag with the word after it.
func prose(line []byte) []byte {
	if line = bytes.Trim(line, "/* \t\r\n"); isCode(line) {
		return nil
	}
	if bytes.HasPrefix(line, []byte{'@'}) {
		for range 2 {
			_, line, _ = bytes.Cut(bytes.TrimSpace(line), []byte{' '})
		}
	}
	return line
}

// nextStem reads one word of a sentence or of a name in camel case. Its stem is its first four letters in lower case,
// or 0 for a word that is too short to tell anything.
func nextStem(text []byte) (stem uint64, rest []byte) {
	isLower := func(c byte) bool { return 'a' <= c && c <= 'z' || c >= utf8.RuneSelf }
	isUpper := func(c byte) bool { return 'A' <= c && c <= 'Z' }
	start := 0
	for start < len(text) && !isLower(text[start]) && !isUpper(text[start]) {
		start++
	}
	end := start
	for end < len(text) && isUpper(text[end]) {
		end++
	}
	for end < len(text) && isLower(text[end]) {
		end++
	}
	if end-start >= 3 {
		for _, letter := range text[start:min(end, start+4)] {
			stem = stem<<8 | uint64(letter|0x20)
		}
	}
	return stem, text[end:]
}

// isCommon reports whether a stem is too common to tell anything.
func isCommon(stem uint64) bool {
	var letters [8]byte
	binary.BigEndian.PutUint64(letters[:], stem)
	switch string(letters[bits.LeadingZeros64(stem)/8:]) {
	case "the", "and", "for", "not", "get", "set", "this", "that", "with", "from", "has", "are", "all", "new",
		// These could be said of any code.
		"valu", "resu", "retu", "meth", "func", "code", "data", "chec", "call", "obje", "numb", "vari", "comm", "comp", "proc":
		return true
	}
	return false
}

// set is a hash set whose memory is reused. A map would be cleared at the size of the largest method so far.
type set struct {
	keys []uint64 // a power of two of them; 0 is a free slot
	size int
}

func (s *set) slot(key uint64) *uint64 {
	for i := key >> 32; ; i++ {
		if slot := &s.keys[i&uint64(len(s.keys)-1)]; *slot == 0 || *slot == key {
			return slot
		}
	}
}

func (s *set) has(key uint64) bool { return *s.slot(key) != 0 }

// add reports whether the key is new.
func (s *set) add(key uint64) bool {
	slot := s.slot(key)
	if *slot != 0 {
		return false
	}
	*slot = key
	if s.size++; 8*s.size >= 7*len(s.keys) {
		s.grow()
	}
	return true
}

func (s *set) grow() {
	old := s.keys
	s.keys = make([]uint64, 2*len(old))
	for _, key := range old {
		if key != 0 {
			*s.slot(key) = key
		}
	}
}
