// Package source holds UTF-8 text, its lines, and edits to it.
package source

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// Text is UTF-8 text with an index of its lines, which end in LF, CRLF or CR.
// Lines count from 0, and the last one is what follows the last line end.
type Text struct {
	bytes  []byte
	starts []int
}

// New indexes text and keeps it.
func New(text []byte) *Text {
	starts := make([]int, 1, 2+bytes.Count(text, []byte{'\n'}))
	return &Text{text, appendLineStarts(starts, text, 0, len(text))}
}

// appendLineStarts adds the start of each line that follows a line end in text[from:to].
func appendLineStarts(starts []int, text []byte, from, to int) []int {
	for next := from + LineLength(text[from:to]); next < to; next += LineLength(text[next:to]) {
		if next++; text[next-1] == '\n' || next == len(text) || text[next] != '\n' {
			starts = append(starts, next)
		}
	}
	return starts
}

// LineLength is the number of bytes before the first CR or LF, or else of all.
func LineLength(text []byte) int {
	const pastCR, highBits = 0x0E0E0E0E0E0E0E0E, 0x8080808080808080
	for i := 0; i < len(text); i++ {
		for ; i+8 < len(text); i += 8 { // most bytes are passed over eight at a time
			eight := binary.LittleEndian.Uint64(text[i:])
			if upToCR := (eight - pastCR) &^ eight & highBits; upToCR != 0 {
				i += bits.TrailingZeros64(upToCR) / 8
				break
			}
		}
		if text[i] == '\n' || text[i] == '\r' {
			return i
		}
	}
	return len(text)
}

// Clone gives a copy that edits to t do not touch.
func (t *Text) Clone() *Text { return &Text{bytes.Clone(t.bytes), slices.Clone(t.starts)} }

// Bytes is the whole text. It is valid until the next edit.
func (t *Text) Bytes() []byte { return t.bytes }

// Slice is the text of a span.
func (t *Text) Slice(s Span) []byte { return t.bytes[s.Start:s.End] }

// Lines is the number of lines, at least 1.
func (t *Text) Lines() int { return len(t.starts) }

// LineStart is the offset of a line; past the last line, the end of the text.
func (t *Text) LineStart(line int) int {
	if line >= len(t.starts) {
		return len(t.bytes)
	}
	return t.starts[line]
}

// Line is the span of a line without its line end.
func (t *Text) Line(line int) Span {
	s := Span{t.LineStart(line), t.LineStart(line + 1)}
	for s.End > s.Start && (t.bytes[s.End-1] == '\n' || t.bytes[s.End-1] == '\r') {
		s.End--
	}
	return s
}

// LineOf is the line that holds an offset.
func (t *Text) LineOf(offset int) int {
	line, exact := slices.BinarySearch(t.starts, offset)
	if exact {
		return line
	}
	return line - 1
}

// Position is an offset as people count: a line and a column in characters, both from 1.
func (t *Text) Position(offset int) (line, column int) {
	line = t.LineOf(offset)
	return line + 1, utf8.RuneCount(t.bytes[t.starts[line]:offset]) + 1
}

// LineEnd is the line end for new lines: that of the middle line, as a header or a last line is often the odd one.
func (t *Text) LineEnd() string {
	if len(t.starts) == 1 {
		return "\n"
	}
	middle := (len(t.starts) - 1) / 2
	return string(t.bytes[t.Line(middle).End:t.starts[middle+1]])
}

// Edit changes the text in place.
func (t *Text) Edit(e Edit) {
	t.bytes = slices.Replace(t.bytes, e.Start, e.End, []byte(e.Text)...)
	// The byte before the edit is read again, because an edit can join or split a CRLF.
	from := max(e.Start-1, 0)
	first, last := t.LineOf(from)+1, t.LineOf(e.End)+1
	for i := range t.starts[last:] {
		t.starts[last+i] += e.Growth()
	}
	t.starts = slices.Replace(t.starts, first, last, appendLineStarts(nil, t.bytes, from, e.Start+len(e.Text))...)
}
