// Package layout sets columns, paragraphs and charts in a fixed-width font, for the terminal and Markdown's code blocks.
package layout

import (
	"strings"

	"github.com/mattn/go-runewidth"
)

// cells measures alike in every locale. The library's default doubles "·" and "─" in East Asian ones.
var cells = runewidth.Condition{StrictEmojiNeutral: true}

// Width is the number of columns that a text takes.
func Width(text string) int { return cells.StringWidth(text) }

// Pad aligns a text to the left of a column.
func Pad(text string, width int) string { return text + Padding(text, width) }

// PadLeft aligns a text to the right of a column.
func PadLeft(text string, width int) string { return Padding(text, width) + text }

// Padding is the spaces that fill the rest of a text's column.
func Padding(text string, width int) string { return strings.Repeat(" ", max(width-Width(text), 0)) }

// Wrap fills lines with words. It gives at least one line.
func Wrap(words []string, between string, width int) []string {
	lines := []string{""}
	for _, word := range words {
		switch last := &lines[len(lines)-1]; {
		case *last == "":
			*last = word
		case Width(*last+between+word) <= width:
			*last += between + word
		default:
			lines = append(lines, word)
		}
	}
	return lines
}
