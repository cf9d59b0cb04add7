package lsp

import (
	"bytes"
	"iter"

	"github.com/traitlens/traitlens/analysis/source"
)

// Java and the protocol end a line at a CR that no LF follows. Neovim shows it as ^M within the line.

// loneCRs yields their offsets in text.
func loneCRs(text []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; {
			next := bytes.IndexByte(text[at:], '\r')
			if next < 0 {
				return
			}
			if at += next + 1; (at == len(text) || text[at] != '\n') && !yield(at-1) {
				return
			}
		}
	}
}

func hasLoneCR(text []byte) bool {
	for range loneCRs(text) {
		return true
	}
	return false
}

// withoutLoneCRs has the same offsets as text, and the lines that Neovim sees in it.
func withoutLoneCRs(text *source.Text) *source.Text {
	blanked := bytes.Clone(text.Bytes())
	for at := range loneCRs(text.Bytes()) {
		blanked[at] = ' '
	}
	return source.New(blanked)
}

// aroundLoneCRs splits edits so that the lone CRs which they keep stay in place: Neovim would break the line at each.
func aroundLoneCRs(text *source.Text, edits []source.Edit) (split []source.Edit) {
	for _, edit := range edits {
		var old []int
		for at := range loneCRs(text.Slice(edit.Span)) {
			old = append(old, edit.Start+at)
		}
		done := 0
		for at := range loneCRs([]byte(edit.Text)) {
			if len(old) > 0 {
				split = append(split, source.Replace(edit.Start, old[0], edit.Text[done:at]))
				edit.Start, done, old = old[0]+1, at+1, old[1:]
			}
		}
		split = append(split, source.Replace(edit.Start, edit.End, edit.Text[done:]))
	}
	return split
}
