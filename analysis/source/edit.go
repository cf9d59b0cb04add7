package source

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

// Span is the bytes from Start up to End.
type Span struct{ Start, End int }

// Contains reports whether the byte at offset lies in the span.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }

// Shift moves the span by delta bytes.
func (s Span) Shift(delta int) Span { return Span{s.Start + delta, s.End + delta} }

// Edit replaces a span with Text.
type Edit struct {
	Span
	Text string
}

// Replace is the edit that puts text in place of the bytes from start up to end.
func Replace(start, end int, text string) Edit { return Edit{Span{start, end}, text} }

// Insert is the edit that puts text at an offset.
func Insert(offset int, text string) Edit { return Replace(offset, offset, text) }

// Growth is the number of bytes that the edit adds.
func (e Edit) Growth() int { return len(e.Text) - (e.End - e.Start) }

// Follow gives where a span stands after the edit. What the edit deleted closes up.
func (e Edit) Follow(s Span) Span {
	switch {
	case s.Start >= e.End:
		s.Start += e.Growth()
	case s.Start > e.Start:
		s.Start = e.Start
	}
	if s.End > e.Start {
		s.End = max(s.End, e.End) + e.Growth()
	}
	s.End = max(s.Start, s.End)
	return s
}

// Sort puts edits in text order. Insertions at one offset keep their order.
func Sort(edits []Edit) {
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
}

// Apply returns a copy of text with the edits made. They are in text order and do not overlap.
func Apply(text []byte, edits ...Edit) []byte {
	size := len(text)
	for _, e := range edits {
		size += e.Growth()
	}
	edited, done := make([]byte, 0, size), 0
	for _, e := range edits {
		edited = append(append(edited, text[done:e.Start]...), e.Text...)
		done = e.End
	}
	return append(edited, text[done:]...)
}

// Difference is the one smallest edit that turns before into after.
// It splits neither a character nor a CRLF, so that editors can address it.
func Difference(before, after []byte) Edit {
	shorter := min(len(before), len(after))
	head := 0
	for head < shorter && before[head] == after[head] {
		head++
	}
	for !isBoundary(before, head) || !isBoundary(after, head) {
		head--
	}
	tail := 0
	for tail < shorter-head && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	for tail > 0 && (!isBoundary(before, len(before)-tail) || !isBoundary(after, len(after)-tail)) {
		tail--
	}
	return Replace(head, len(before)-tail, string(after[head:len(after)-tail]))
}

func isBoundary(text []byte, offset int) bool {
	if offset == 0 || offset == len(text) {
		return true
	}
	return utf8.RuneStart(text[offset]) && (text[offset-1] != '\r' || text[offset] != '\n')
}
