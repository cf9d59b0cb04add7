package lsp

import (
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis/source"
)

// mapper converts between byte offsets and the client's positions. Nothing else does.
type mapper struct {
	text *source.Text // with the lines that the client sees
	utf8 bool         // else columns count UTF-16 code units
	// afterCR lets a position stand between a CR and its LF, as Neovim's can in a file of mixed line ends.
	afterCR bool

	// The last position that was given out. Most come in text order,
	// so going on from here keeps thousands of them on one line from being quadratic.
	lastOffset int
	last       protocol.Position
	lastLine   int // that lineOf gave
}

// mapper takes whether the text may hold a lone CR that the client keeps within a line.
func (c client) mapper(text *source.Text, loneCR bool) *mapper {
	if loneCR {
		text = withoutLoneCRs(text)
	}
	return &mapper{text: text, utf8: c.utf8, afterCR: c.endsLinesAtLF}
}

// offset moves a position past the end of its line or of the text back to that end,
// and one inside a character to the start of it.
func (m *mapper) offset(p protocol.Position) int {
	if int(p.Line) >= m.text.Lines() {
		return len(m.text.Bytes())
	}
	span := m.text.Line(int(p.Line))
	if m.afterCR && m.text.LineStart(int(p.Line)+1)-span.End == len("\r\n") {
		span.End++
	}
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
	line, at, column := m.lineOf(offset), m.lastOffset, int(m.last.Character)
	if line != int(m.last.Line) || offset < at {
		at, column = m.text.LineStart(line), 0
	}
	for text := m.text.Bytes(); at < offset; {
		size, units := 1, 1
		if text[at] >= utf8.RuneSelf {
			size, units = m.measure(text[at:])
		}
		at, column = at+size, column+units
	}
	m.lastOffset, m.last = at, protocol.Position{Line: uint32(line), Character: uint32(column)}
	return m.last
}

// lineOf steps to a line that is just ahead, which is quicker than a search.
func (m *mapper) lineOf(offset int) int {
	const near = 4 << 10
	if start := m.text.LineStart(m.lastLine); offset < start || offset > start+near {
		m.lastLine = m.text.LineOf(offset)
	}
	for m.lastLine+1 < m.text.Lines() && m.text.LineStart(m.lastLine+1) <= offset {
		m.lastLine++
	}
	return m.lastLine
}

func (m *mapper) rangeOf(s source.Span) protocol.Range {
	return protocol.Range{Start: m.position(s.Start), End: m.position(s.End)}
}
