package source_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/traitlens/traitlens/analysis/source"
	_ "github.com/traitlens/traitlens/internal/testenv/seeded"
)

func TestLineEditsLeadToTheNewText(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a\n", "b\n", "c\r\n", "}\n", "é", "\n", "\r", "d\n", "e\n"}))
	rapid.Check(t, func(t *rapid.T) {
		before, after := strings.Join(pieces.Draw(t, "before"), ""), strings.Join(pieces.Draw(t, "after"), "")
		edits := source.LineEdits(source.New([]byte(before)), source.New([]byte(after)))
		if got := string(source.Apply([]byte(before), edits...)); got != after {
			t.Fatalf("%v gives %q", edits, got)
		}
	})
}

func TestLineEditsSpareTheLinesBetween(t *testing.T) {
	edits := source.LineEdits(source.New([]byte("a\nb\nc\nd\n")), source.New([]byte("b\nc\nnew\nd\n")))
	if len(edits) != 2 || edits[0].End != 2 || edits[1].Text != "new\n" {
		t.Errorf("got %v", edits)
	}
}
