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
	tokens                        tokens        // of the bytes
	assembles                     bool          // the tokens are all of the bytes, and are balanced
}

// prepare makes it the input for a text, in the memory that it has. Its only errors are the limits.
func (in *input) prepare(text *source.Text) error {
	if err := CheckSize(text); err != nil {
		return err
	}
	*in = input{bytes: append(WithRoom(in.bytes, len(text.Bytes())), text.Bytes()...), tokens: in.tokens}
	in.escapes = in.apply(unicodeEscapes(in.bytes))
	replaceCharacters(in.bytes)
	survey := surveyOf(in.bytes, &in.tokens)
	if err := survey.checkLimits(); err != nil {
		return err
	}
	blankEndMarks(in.bytes) // only now, since the survey tells binary data by them
	edits, hidden := workAround(in.bytes, &survey)
	in.workarounds, in.hidden = in.apply(edits), hidden
	if in.balanced = survey.balanced; !in.balanced {
		in.repairs = in.apply(repairsOf(in.bytes, survey.openBraces))
	}
	if len(edits)+len(hidden)+survey.controls > 0 || !in.balanced {
		survey = surveyOf(in.bytes, &in.tokens)
	}
	in.assembles = survey.balanced && survey.controls == 0 && survey.tokens <= MaxTokens
	return nil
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
