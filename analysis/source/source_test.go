package source

import (
	"bytes"
	"slices"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

var texts = rapid.StringOfN(rapid.RuneFrom([]rune("ab\r\né😀😁")), 0, 12, -1)

func TestEditKeepsTheLineIndex(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := New([]byte(texts.Draw(t, "text")))
		for range 5 {
			start := rapid.IntRange(0, len(text.Bytes())).Draw(t, "start")
			edit := Replace(start, rapid.IntRange(start, len(text.Bytes())).Draw(t, "end"), texts.Draw(t, "typed"))
			want := New(Apply(text.Bytes(), edit))
			if text.Edit(edit); !bytes.Equal(text.bytes, want.bytes) || !slices.Equal(text.starts, want.starts) {
				t.Fatalf("%q has lines at %v, want %q at %v", text.bytes, text.starts, want.bytes, want.starts)
			}
		}
	})
}

func TestDifferenceTurnsOneTextIntoTheOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		head, tail := texts.Draw(t, "head"), texts.Draw(t, "tail")
		before, after := []byte(head+texts.Draw(t, "old")+tail), []byte(head+texts.Draw(t, "new")+tail)
		edit := Difference(before, after)
		if !bytes.Equal(Apply(before, edit), after) || !utf8.ValidString(edit.Text) || !isBoundary(before, edit.Start) || !isBoundary(before, edit.End) {
			t.Fatalf("%q to %q by %v", before, after, edit)
		}
	})
}

func TestPosition(t *testing.T) {
	if line, column := New([]byte("a\r\nb\r😀c")).Position(9); line != 3 || column != 2 {
		t.Errorf("line %d, column %d", line, column)
	}
}
