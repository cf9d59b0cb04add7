// Package markdown lays results out for hovers, for editors that show no HTML, and for docs/features.md.
package markdown

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/traitlens/traitlens/server/internal/render"
)

// document gathers blocks. Hovers use only paragraphs, lists and code blocks: Neovim and Helix show tables as pipes.
type document struct{ blocks []string }

func (m *document) add(blocks ...string) { m.blocks = append(m.blocks, blocks...) }

// list adds items under a heading, or nothing where there are none.
func (m *document) list(heading string, items []string) {
	if len(items) == 0 {
		return
	}
	if heading != "" {
		m.add(heading)
	}
	m.add("- " + strings.Join(items, "\n- "))
}

func (m *document) String() string { return strings.Join(m.blocks, "\n\n") }

func bold(text string) string    { return "**" + text + "**" }
func section(text string) string { return "## " + text }

// escape keeps a user's words from being read as Markdown in the middle of a line.
func escape(text string) string {
	var escaped strings.Builder
	for _, r := range render.Printable(text) {
		if strings.ContainsRune("\\`*_[]<>&~$", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return unlinker.Replace(escaped.String())
}

// unlinker breaks the bare addresses of which GitHub's Markdown makes links.
var unlinker = strings.NewReplacer("://", `\://`, "www.", `www\.`, "@", `\@`)

// escapeAll is escape for sentences that rank, which can end in a class's name.
func escapeAll(sentences []string) []string {
	escaped := make([]string, len(sentences))
	for i, sentence := range sentences {
		escaped[i] = escape(sentence)
	}
	return escaped
}

// code sets a user's text as a Markdown code span. Unlike a backslash escape, that reads well in editors
// that show Markdown's source.
func code(text string) string {
	text = render.Printable(text)
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	ticks := fence(text, 1)
	return ticks + " " + text + " " + ticks
}

// link leads to a place, in the form that docs/protocol.md gives. It is for a whole profile, as no hover follows it.
func link(place render.Place) string {
	return fmt.Sprintf("[%s](%s#L%d-L%d)", code(place.String()), url.PathEscape(filepath.ToSlash(place.Path)), place.Line, place.End())
}

// codeBlock sets lines as a Markdown code block that nothing in them can close.
func codeBlock(language, lines string) string {
	ticks := fence(lines, 3)
	return ticks + language + "\n" + strings.TrimSuffix(lines, "\n") + "\n" + ticks
}

// fence is a run of backticks that is longer than any in text.
func fence(text string, atLeast int) string {
	length, run := atLeast, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		length = max(length, run+1)
	}
	return strings.Repeat("`", length)
}
