package source

import "unicode/utf8"

const tabStop = 4

// AlignedWithin is the number of bytes into a line beyond which nobody lines things up.
// The bound keeps the work on one huge line small.
const AlignedWithin = 400

// Advance is the column after one more byte.
func Advance(column int, c byte) int {
	switch {
	case c == '\t':
		return column + tabStop - column%tabStop
	case utf8.RuneStart(c):
		return column + 1
	default:
		return column
	}
}

// Width is the number of columns that the start of a line takes.
func Width(text []byte) (column int) {
	for _, c := range text {
		column = Advance(column, c)
	}
	return column
}
