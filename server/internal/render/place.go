package render

import (
	"path/filepath"
	"strconv"
)

// Place is a run of lines that a reader can jump to. Each medium has one way to make a link of it.
type Place struct {
	Path       string // as the profile has it; empty in the one file that is shown
	Line, Last int    // from 1; Last can be left 0 for one line
}

// End is the last line.
func (p Place) End() int { return max(p.Line, p.Last) }

// String gives "Bear.java:12–20" or, without a path, "line 12".
func (p Place) String() string {
	lines, noun := strconv.Itoa(p.Line), "line "
	if p.End() > p.Line {
		lines, noun = lines+"–"+strconv.Itoa(p.Last), "lines "
	}
	if p.Path == "" {
		return noun + lines
	}
	return Printable(filepath.Base(p.Path)) + ":" + lines
}
