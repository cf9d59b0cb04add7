// Package terminal lays results out for the command line.
package terminal

import (
	"strings"

	"github.com/fatih/color"

	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/layout"
)

// Formatter sets results as text of 80 columns. Only a path or a line of code that is longer runs over.
type Formatter struct {
	Colour bool
	// All lists every feature, file and finding, in place of the first few.
	All bool
}

const columns = 80

// screen gathers a Formatter's lines. No trait is good or bad, so it has no red and no green.
type screen struct {
	Formatter
	strings.Builder
}

func (s *screen) paint(text string, style color.Attribute) string {
	if !s.Colour || text == "" {
		return text
	}
	brush := color.New(style)
	brush.EnableColor()
	return brush.Sprint(text)
}

func (s *screen) strong(text string) string { return s.paint(text, color.Bold) }
func (s *screen) faint(text string) string  { return s.paint(text, color.Faint) }
func (s *screen) accent(text string) string { return s.paint(text, color.FgCyan) }

// drawing colours a bar or a strip: its marks stand out and its track recedes.
func (s *screen) drawing(bar string) string {
	var painted strings.Builder
	for bar != "" {
		marks := strings.TrimLeft(bar, "·│")
		rest := strings.TrimLeft(marks, "─┼●")
		painted.WriteString(s.faint(bar[:len(bar)-len(marks)]) + s.accent(marks[:len(marks)-len(rest)]))
		bar = rest
	}
	return painted.String()
}

func (s *screen) line(parts ...string) {
	s.WriteString(strings.TrimRight(strings.Join(parts, ""), " ") + "\n")
}

func (s *screen) blank() {
	if s.Len() > 0 {
		s.line()
	}
}

func (s *screen) heading(title string, rest ...string) {
	s.blank()
	s.line(s.strong(title), s.faint(strings.Join(rest, "")))
}

// paragraph wraps text after a lead, such as an indent or a bullet, and hangs its further lines under the first.
func (s *screen) paragraph(lead, text string) {
	s.hang(lead, strings.Fields(text), " ", func(line string) string { return line })
}

// note is a paragraph that recedes.
func (s *screen) note(lead, text string) { s.hang(lead, strings.Fields(text), " ", s.faint) }

func (s *screen) hang(lead string, words []string, between string, paint func(string) string) {
	indent := layout.Width(lead)
	for _, line := range layout.Wrap(words, between, columns-indent) {
		s.line(lead, paint(line))
		lead = strings.Repeat(" ", indent)
	}
}

// limit gives how many items of a list to show.
func (s *screen) limit(most, of int) int {
	if s.All {
		return of
	}
	return min(most, of)
}

func (s *screen) more(left int) {
	if left > 0 {
		s.line(s.faint("  and " + render.Number(left) + " more; --all lists them"))
	}
}
