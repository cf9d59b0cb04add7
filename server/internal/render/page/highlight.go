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
	lines := make([]strings.Builder, text.Lines())
	write := func(span source.Span, tag string) {
		for line := text.LineOf(span.Start); line < len(lines) && text.LineStart(line) < span.End; line++ {
			whole := text.Line(line)
			part := source.Span{Start: max(span.Start, whole.Start), End: min(span.End, whole.End)}
			if part.Start < part.End {
				writeCode(&lines[line], string(text.Slice(part)), tag)
			}
		}
	}
	done := 0
	for _, token := range analysis.Tokens(text.Bytes()) {
		if token.Start >= done && token.End > token.Start {
			write(source.Span{Start: done, End: token.Start}, commentTag) // all but comments and blanks are tokens
			write(token.Span, tagOf(string(text.Slice(token.Span))))
			done = token.End
		}
	}
	write(source.Span{Start: done, End: len(text.Bytes())}, commentTag)

	if last := len(lines) - 1; last > 0 && lines[last].Len() == 0 {
		lines = lines[:last]
	}
	html := make([]template.HTML, len(lines))
	for i := range lines {
		html[i] = template.HTML(lines[i].String())
	}
	return html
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

func writeCode(html *strings.Builder, code, tag string) {
	pieces := strings.Split(code, "\t")
	for i, piece := range pieces {
		pieces[i] = template.HTMLEscapeString(render.Printable(piece))
	}
	if code = strings.Join(pieces, "\t"); tag != "" && strings.TrimSpace(code) != "" {
		code = "<" + tag + ">" + code + "</" + tag + ">"
	}
	html.WriteString(code)
}
