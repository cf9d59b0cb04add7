package lsp

import (
	"bytes"

	"github.com/traitlens/traitlens/analysis/source"
)

// Java and the protocol end a line at a CR that no LF follows. Neovim shows it as ^M within the line.

// loneCRs gives their offsets in text.
func loneCRs(text []byte) (offsets []int) {
	for at, c := range text {
		if c == '\r' && (at+1 == len(text) || text[at+1] != '\n') {
			offsets = append(offsets, at)
		}
	}
	return offsets
}

// withoutLoneCRs has the same offsets as text, and the lines that Neovim sees in it.
func withoutLoneCRs(text *source.Text) *source.Text {
	blanked := bytes.Clone(text.Bytes())
	for _, at := range loneCRs(text.Bytes()) {
		blanked[at] = ' '
	}
	return source.New(blanked)
}

// aroundLoneCRs splits edits so that the lone CRs which they keep stay in place: Neovim would break the line at each.
func aroundLoneCRs(text *source.Text, edits []source.Edit) (split []source.Edit) {
	for _, edit := range edits {
		old, kept := loneCRs(text.Slice(edit.Span)), loneCRs([]byte(edit.Text))
		start, done := edit.Start, 0
		for i := range min(len(old), len(kept)) {
			split = append(split, source.Replace(start, edit.Start+old[i], edit.Text[done:kept[i]]))
			start, done = edit.Start+old[i]+1, kept[i]+1
		}
		split = append(split, source.Replace(start, edit.End, edit.Text[done:]))
	}
	return split
}
