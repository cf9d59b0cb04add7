// Package render words results, once, for every surface: lenses, Markdown, the terminal, JSON and CSV.
package render

import (
	"strings"
	"unicode"
)

// Printable makes a user's text safe for one line of a terminal or an editor: what would move the cursor,
// break the line or turn the direction of writing becomes U+FFFD.
func Printable(text string) string { return strings.Map(printable, text) }

func printable(r rune) rune {
	if (r < ' ' || r > '~') && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
		return unicode.ReplacementChar
	}
	return r
}

// Source is Printable for lines of code, which keep their tabs. Line ends become LF.
func Source(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '\t', '\n':
			return r
		case '\r':
			return '\n'
		}
		return printable(r)
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// escape keeps a user's words from being read as Markdown in the middle of a line.
func escape(text string) string {
	var escaped strings.Builder
	for _, r := range Printable(text) {
		if strings.ContainsRune("\\`*_[]<>&~$", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// Code sets a user's text as a Markdown code span. Unlike a backslash escape, that reads well in editors
// that show Markdown's source.
func Code(text string) string {
	text = Printable(text)
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	ticks := fence(text, 1)
	return ticks + " " + text + " " + ticks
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

// Cell keeps a spreadsheet from reading a user's text as a formula.
func Cell(text string) string {
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		text = "'" + text
	}
	return Printable(text)
}
