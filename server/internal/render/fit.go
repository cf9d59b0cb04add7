package render

import (
	"strings"
	"unicode/utf8"
)

const (
	// LensWidth is the most characters of lens on a line: what VS Code shows in a window of 1366x768.
	LensWidth = 90
	// HintWidth is where VS Code cuts off a line's inlay hints.
	HintWidth = 43
)

func fits(text string, width int) bool { return utf8.RuneCountInString(text) <= width }

// Shorten drops a title's last parts until it fits, so parts come in order of worth. A lone part is cut off.
func Shorten(title string, width int) string {
	for !fits(title, width) {
		last := strings.LastIndex(title, Separator)
		if last < 0 {
			return string([]rune(title)[:width-1]) + "…"
		}
		title = title[:last]
	}
	return title
}

// firstFit gives the first wording that fits, or else shortens the last.
func firstFit(width int, wordings ...string) string {
	for _, wording := range wordings {
		if fits(wording, width) {
			return wording
		}
	}
	return Shorten(wordings[len(wordings)-1], width)
}
