package syntax

import (
	"bytes"
	"encoding/binary"
	"unicode"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis/source"
)

// input is what the parser gets in place of a text, with all that is needed to map its tree back to that text.
type input struct {
	bytes []byte
	// The steps that move offsets, in the order in which they are made.
	escapes, workarounds, repairs offsetMap
	hidden                        []source.Span // tokens that workarounds blanked, at their offsets after escapes
	balanced                      bool          // if not, there are repairs
	huge                          bool
}

// inputOf prepares text for the parser. Its only errors are the limits.
func inputOf(text *source.Text) (*input, error) {
	if err := CheckSize(text); err != nil {
		return nil, err
	}
	in := &input{bytes: bytes.Clone(text.Bytes())}
	in.escapes = in.apply(unicodeEscapes(in.bytes))
	replaceCharacters(in.bytes)
	survey := surveyOf(in.bytes)
	if err := survey.checkLimits(); err != nil {
		return nil, err
	}
	in.huge = survey.tokens > hugeTokens
	blankEndMarks(in.bytes) // only now, since the survey tells binary data by them
	for _, c := range survey.blockComments {
		widen(in.bytes[c.Start+len("/*") : c.End-len("*/")])
	}
	edits, hidden := workAround(in.bytes, &survey)
	in.workarounds, in.hidden = in.apply(edits), hidden
	if in.balanced = survey.balanced; !in.balanced {
		in.repairs = in.apply(repairsOf(in.bytes, survey.openBraces))
	}
	return in, nil
}

func (in *input) apply(edits []source.Edit) offsetMap {
	if len(edits) > 0 {
		in.bytes = source.Apply(in.bytes, edits...)
	}
	return offsetMapOf(edits)
}

// restore turns the nodes of the input into those of the text, by undoing the steps from last to first.
func (in *input) restore(visits []visit) []visit {
	in.repairs.restore(visits)
	if in.workarounds.restore(visits); len(in.workarounds.edits) > 0 {
		visits = withoutWrappers(visits)
	}
	visits = withHidden(visits, in.hidden)
	in.escapes.restore(visits)
	return visits
}

// repaired gives the offsets in the text at which error recovery added or removed something.
func (in *input) repaired() (offsets []int) {
	for _, repair := range in.repairs.edits {
		offsets = append(offsets, int(in.escapes.original(in.workarounds.original(int32(repair.End)))))
	}
	return offsets
}

var letterOfSize = [...]string{1: "x", 2: "é", 3: "字", 4: "𝒜"}

// replaceCharacters overwrites the characters that the grammar misreads with others of the same length.
func replaceCharacters(text []byte) {
	for i := 0; i < len(text); i++ {
		for i+8 < len(text) && isPlain(binary.LittleEndian.Uint64(text[i:])) {
			i += 8
		}
		switch c := text[i]; {
		case c == '\r' && (i+1 == len(text) || text[i+1] != '\n'):
			text[i] = '\n'
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRune(text[i:])
			switch {
			case r == '\uFEFF':
				copy(text[i:], "   ")
			case r == utf8.RuneError, // most often an accented letter in another encoding
				unicode.In(r, unicode.Sc, unicode.Cf): // Java allows currency signs and format characters in names
				copy(text[i:], letterOfSize[size])
			}
			i += size - 1
		}
	}
}

// widen overwrites a comment's words with four-byte letters, as the parser's time goes by characters and not by bytes.
// Its indentation and line ends stay, so that an edit to the layout is the same edit in the input.
func widen(comment []byte) {
	wide := [4]byte([]byte(letterOfSize[4]))
	for line := range bytes.Lines(comment) {
		for line = bytes.TrimSpace(line); len(line) >= len(wide); line = line[len(wide):] {
			*(*[4]byte)(line) = wide
		}
		copy(line, "xxx") // what is left may be the end of a character
	}
}

// isPlain reports whether eight bytes all lie between 14 and 127. Most do, and need not be checked one by one.
func isPlain(eight uint64) bool { return (eight|(eight-0x0E0E0E0E0E0E0E0E))&0x8080808080808080 == 0 }

// blankEndMarks overwrites NUL, which the grammar takes for the end of the text, and Ctrl-Z, with which a file may end (JLS 3.5).
func blankEndMarks(text []byte) {
	for _, mark := range []byte{0, 0x1A} {
		for rest := text; ; {
			i := bytes.IndexByte(rest, mark)
			if i < 0 {
				break
			}
			rest[i], rest = ' ', rest[i:]
		}
	}
}
