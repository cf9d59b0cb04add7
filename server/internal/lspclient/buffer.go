package lspclient

import (
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis/source"
)

// Buffer is an open Java document, as an editor holds it.
type Buffer struct {
	URI     string
	Text    *source.Text
	Version int
	// UTF8 is set where columns count bytes, and Whole for a server that wants all of the text on each change.
	UTF8, Whole bool

	client *Client
}

// Open queues the opening of a document.
func (c *Client) Open(uri, text string) *Buffer {
	c.Notify("textDocument/didOpen", Object{"textDocument": Object{"uri": uri, "languageId": "java", "version": 1, "text": text}})
	return &Buffer{URI: uri, Text: source.New([]byte(text)), Version: 1, client: c}
}

// Close queues the closing of the document.
func (b *Buffer) Close() { b.client.Notify("textDocument/didClose", b.Params(nil)) }

// Params adds the document to the fields of a request.
func (b *Buffer) Params(fields Object) Object {
	params := Object{"textDocument": Object{"uri": b.URI}}
	for key, value := range fields {
		params[key] = value
	}
	return params
}

// Edit changes the text and queues the change.
func (b *Buffer) Edit(edit source.Edit) {
	change := Object{"range": b.Range(edit.Span), "text": edit.Text}
	b.Text.Edit(edit)
	if b.Whole {
		change = Object{"text": string(b.Text.Bytes())}
	}
	b.Version++
	b.client.Notify("textDocument/didChange", Object{
		"textDocument":   Object{"uri": b.URI, "version": b.Version},
		"contentChanges": []Object{change},
	})
}

// Position is that of an offset.
func (b *Buffer) Position(offset int) protocol.Position {
	line := b.Text.LineOf(offset)
	before := string(b.Text.Bytes()[b.Text.LineStart(line):offset])
	column := len(before)
	if !b.UTF8 {
		column = len(utf16.Encode([]rune(before)))
	}
	return protocol.Position{Line: uint32(line), Character: uint32(column)}
}

// Range is that of a span.
func (b *Buffer) Range(span source.Span) protocol.Range {
	return protocol.Range{Start: b.Position(span.Start), End: b.Position(span.End)}
}

// Span is that of a range. It reports whether the range lies in the text.
func (b *Buffer) Span(r protocol.Range) (source.Span, bool) {
	offset := func(p protocol.Position) int {
		line := b.Text.Line(int(p.Line))
		if b.UTF8 {
			return min(line.Start+int(p.Character), line.End)
		}
		units := utf16.Encode([]rune(string(b.Text.Slice(line))))
		return line.Start + len(string(utf16.Decode(units[:min(int(p.Character), len(units))])))
	}
	span := source.Span{Start: offset(r.Start), End: offset(r.End)}
	return span, b.Range(span) == r
}
