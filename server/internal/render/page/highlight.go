package page

import (
	"html/template"
	"strings"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/server/internal/render"
)

const keywords = " abstract assert boolean break byte case catch char class continue default do double else enum extends false" +
	" final finally float for if implements import instanceof int interface long native new null package private protected" +
	" public record return short static super switch synchronized this throw throws transient true try var void volatile while yield "

// The elements that the style sheet colours.
const (
	keywordTag = "b"
	commentTag = "i"
	stringTag  = "q"
)

// highlight gives each line of a text as HTML.
func highlight(text *source.Text) []template.HTML {
	var html strings.Builder
	code, ends := string(text.Bytes()), make([]int, 0, text.Lines()) // of the finished lines in html
	html.Grow(2 * len(code))
	write := func(span source.Span, tag string) { // in text order
		for len(ends) < text.Lines() {
			line := text.Line(len(ends))
			if start, end := max(span.Start, line.Start), min(span.End, line.End); start < end {
				writeCode(&html, code[start:end], tag)
			}
			if span.End <= line.End {
				return
			}
			ends = append(ends, html.Len())
		}
	}
	done := 0
	for _, token := range analysis.Tokens(text.Bytes()) {
		if token.Start >= done && token.End > token.Start {
			write(source.Span{Start: done, End: token.Start}, commentTag) // all but comments and blanks are tokens
			write(token.Span, tagOf(code[token.Start:token.End]))
			done = token.End
		}
	}
	write(source.Span{Start: done, End: len(code) + 1}, commentTag)

	lines, start := make([]template.HTML, len(ends)), 0
	for i, end := range ends {
		lines[i], start = template.HTML(html.String()[start:end]), end
	}
	if last := len(lines) - 1; last > 0 && lines[last] == "" {
		return lines[:last]
	}
	return lines
}

func tagOf(token string) string {
	switch first := token[0]; {
	case first == '"' || first == '\'':
		return stringTag
	case first >= 'a' && first <= 'z' && strings.Contains(keywords, " "+token+" "):
		return keywordTag
	}
	return ""
}

// writeCode takes no more than a line.
func writeCode(html *strings.Builder, code, tag string) {
	if code = template.HTMLEscapeString(render.Source(code)); tag != "" && strings.TrimSpace(code) != "" {
		writeAll(html, "<", tag, ">", code, "</", tag, ">")
	} else {
		html.WriteString(code)
	}
}

func writeAll(html *strings.Builder, parts ...string) {
	for _, part := range parts {
		html.WriteString(part)
	}
}
