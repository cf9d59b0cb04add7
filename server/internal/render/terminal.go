package render

import (
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"
)

// Terminal sets results as text of 80 columns. Only a path or a line of code that is longer runs over.
type Terminal struct {
	Colour bool
	// All lists every feature, file and finding, in place of the first few.
	All bool
}

const terminalWidth = 80

// screen gathers a Terminal's lines. No trait is good or bad, so it has no red and no green.
type screen struct {
	Terminal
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

func (s *screen) heading(title string, columns ...string) {
	s.blank()
	s.line(s.strong(title), s.faint(strings.Join(columns, "")))
}

// paragraph wraps text after a lead, such as an indent or a bullet, and hangs its further lines under the first.
func (s *screen) paragraph(lead, text string) {
	s.hang(lead, strings.Fields(text), " ", func(line string) string { return line })
}

// note is a paragraph that recedes.
func (s *screen) note(lead, text string) { s.hang(lead, strings.Fields(text), " ", s.faint) }

func (s *screen) hang(lead string, words []string, between string, paint func(string) string) {
	indent := uniseg.StringWidth(lead)
	for _, line := range wrap(words, between, terminalWidth-indent) {
		s.line(lead, paint(line))
		lead = strings.Repeat(" ", indent)
	}
}

// wrap fills lines with words. It gives at least one line.
func wrap(words []string, between string, width int) []string {
	lines := []string{""}
	for _, word := range words {
		switch last := &lines[len(lines)-1]; {
		case *last == "":
			*last = word
		case uniseg.StringWidth(*last+between+word) <= width:
			*last += between + word
		default:
			lines = append(lines, word)
		}
	}
	return lines
}

// first gives how many of so many things to list.
func (s *screen) first(most, of int) int {
	if s.All {
		return of
	}
	return min(most, of)
}

func (s *screen) more(left int) {
	if left > 0 {
		s.line(s.faint("  and " + number(left) + " more; --all lists them"))
	}
}
