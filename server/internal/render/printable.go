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

// Message joins sentences for an editor to show. VS Code makes links of [text](target) even in plain messages.
func Message(sentences ...string) string {
	return strings.ReplaceAll(Printable(strings.Join(sentences, " ")), "](", "] (")
}
