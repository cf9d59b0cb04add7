package lsp

import (
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis/source"
)

// mapper converts between byte offsets and the client's positions. Nothing else does.
type mapper struct {
	text *source.Text
	utf8 bool // else columns count UTF-16 code units

	// The last position that was given out. Most come in text order,
	// so going on from here keeps thousands of them on one line from being quadratic.
	lastOffset int
	last       protocol.Position
}

// offset moves a position past the end of its line or of the text back to that end,
// and one inside a character to the start of it.
func (m *mapper) offset(p protocol.Position) int {
	if int(p.Line) >= m.text.Lines() {
		return len(m.text.Bytes())
	}
	span := m.text.Line(int(p.Line))
	line, at := m.text.Slice(span), 0
	for left := int(p.Character); at < len(line); {
		size, units := m.measure(line[at:])
		if left -= units; left < 0 {
			break
		}
		at += size
	}
	return span.Start + at
}

// measure gives the first character's size in bytes and in the client's units.
func (m *mapper) measure(text []byte) (size, units int) {
	if text[0] < utf8.RuneSelf {
		return 1, 1
	}
	r, size := utf8.DecodeRune(text)
	if m.utf8 {
		return size, size
	}
	return size, utf16.RuneLen(r)
}

// span reads a backwards range forwards.
func (m *mapper) span(r protocol.Range) source.Span {
	start := m.offset(r.Start)
	end := start
	if r.End != r.Start {
		end = m.offset(r.End)
	}
	return source.Span{Start: min(start, end), End: max(start, end)}
}

func (m *mapper) position(offset int) protocol.Position {
	if offset < m.lastOffset || offset >= m.text.LineStart(int(m.last.Line)+1) {
		line := m.text.LineOf(offset)
		m.lastOffset, m.last = m.text.LineStart(line), protocol.Position{Line: uint32(line)}
	}
	for text := m.text.Bytes(); m.lastOffset < offset; {
		size, units := m.measure(text[m.lastOffset:])
		m.lastOffset += size
		m.last.Character += uint32(units)
	}
	return m.last
}

func (m *mapper) rangeOf(s source.Span) protocol.Range {
	return protocol.Range{Start: m.position(s.Start), End: m.position(s.End)}
}
