package lsp

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis/source"
)

func TestLimitsGiveOneNoticeAndRecover(t *testing.T) {
	if testing.Short() {
		t.Skip("it parses megabytes")
	}
	for name, hostile := range map[string]string{
		"nested brackets": "int x = " + strings.Repeat("(", 100_000) + "1" + strings.Repeat(")", 100_000) + ";",
		"a 12 MB line":    strings.Repeat("x++;", 3<<20),
	} {
		t.Run(name, func(t *testing.T) {
			e := start(t, bare)
			b := e.open("Shelf.java", sample(t))
			want := e.lenses(b)
			at := e.find(b, "return room")
			b.Edit(source.Replace(at, at, hostile))
			for range 3 {
				e.awaitText("Not measured: over a limit", func() string { return e.lenses(b) })
				b.Edit(source.Replace(at, at, " "))
			}
			if hover := e.hover(b, "class ^Shelf"); hover != "null" {
				t.Errorf("the hover is %s", hover)
			}
			b.Edit(source.Replace(at, at+len(hostile)+3, ""))
			e.awaitText(want, func() string { return e.lenses(b) })
			if messages := e.messages(); strings.Count(messages, "Shelf.java: Not measured: over a limit") != 1 {
				t.Errorf("want one notice, got:\n%s", messages)
			}
		})
	}
}

// Whether these pass the limit on time depends on the machine. Either way they get an answer, and leave no trace.
func TestRecoversFromWhatIsHardToParse(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs into the limit on time")
	}
	data := make([]byte, 20_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	for _, hard := range []string{strings.ToValidUTF8(string(data), "\uFFFD"), strings.Repeat("a<", 8000), strings.Repeat("/* a ", 20_000)} {
		e := start(t, bare)
		b := e.open("Shelf.java", hard)
		if lenses := e.lenses(b); !strings.HasPrefix(lenses, ": ") {
			t.Errorf("%.10q has the lenses %s", hard, lenses)
		}
		b.Edit(source.Replace(0, len(hard), sample(t)))
		e.awaitText("thick: 9 lines", func() string { return e.lenses(b) })
	}
}

func TestALostChangeStopsFiguresAndFixes(t *testing.T) {
	if testing.Short() {
		t.Skip("it sends 32 MB")
	}
	e := start(t, bare)
	b, other := e.open("Shelf.java", sample(t)), e.open("Other.java", sample(t))
	want := e.lenses(b)
	b.Edit(source.Replace(0, 0, strings.Repeat(" ", maxMessageBytes)))
	b.Edit(source.Replace(0, maxMessageBytes, ""))
	e.awaitText("close the file and open it again", e.messages)
	if lenses, actions := e.lenses(b), e.actions(b, "isEmpty", nil); !strings.HasPrefix(lenses, ": Not measured") || len(actions) > 0 {
		t.Errorf("a document that is out of step has the lenses %s and the actions %v", lenses, actions)
	}
	e.awaitText("thick: 9 lines", func() string { return e.lenses(other) })
	b.Close()
	other.Close()
	b = e.open("Shelf.java", sample(t))
	e.awaitText(want, func() string { return e.lenses(b) })
}
