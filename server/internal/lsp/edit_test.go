package lsp

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"pgregory.net/rapid"

	"github.com/traitlens/traitlens/analysis/source"
	_ "github.com/traitlens/traitlens/internal/testenv/seeded"
	"github.com/traitlens/traitlens/server/internal/lspclient"
	"github.com/traitlens/traitlens/server/internal/typist"
)

// specOffset reads a position as the specification words it, by another road than the mapper's.
func specOffset(text string, p protocol.Position, inUTF8 bool) int {
	offset, lineEnd := 0, regexp.MustCompile(`\r\n|\r|\n`)
	for range p.Line {
		end := lineEnd.FindStringIndex(text[offset:])
		if end == nil {
			return len(text)
		}
		offset += end[1]
	}
	line := []rune(lineEnd.Split(text[offset:], 2)[0])
	length := func() int { return len(utf16.Encode(line)) }
	if inUTF8 {
		length = func() int { return len(string(line)) }
	}
	for length() > int(p.Character) {
		line = line[:len(line)-1]
	}
	return offset + len(string(line))
}

func TestPositions(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a", "é", "語", "📕", "\n", "\r", "\r\n"}))
	rapid.Check(t, func(t *rapid.T) {
		text, inUTF8 := strings.Join(pieces.Draw(t, "text"), ""), rapid.Bool().Draw(t, "utf8")
		positions := mapper{text: source.New([]byte(text)), utf8: inUTF8}
		client := lspclient.Buffer{Text: positions.text, UTF8: inUTF8}
		for range 10 {
			p := protocol.Position{Line: rapid.Uint32Max(5).Draw(t, "line"), Character: rapid.Uint32Max(9).Draw(t, "character")}
			offset := positions.offset(p)
			if want := specOffset(text, p, inUTF8); offset != want {
				t.Fatalf("%v is at %d, want %d", p, offset, want)
			}
			if got, want := positions.position(offset), client.Position(offset); got != want {
				t.Fatalf("%d is at %v, want %v", offset, got, want)
			}
		}
	})
}

// text reads back the server's copy of a buffer.
func (e *editor) text(b *lspclient.Buffer) string {
	var preview struct{ Text string }
	b.Edit(source.Replace(0, 0, ")")) // what does not parse is left alone
	e.call("traitlens/previewRestyle", b.Params(object{"habit": "comments", "way": "none"}), &preview)
	b.Edit(source.Replace(0, 1, ""))
	return strings.TrimPrefix(preview.Text, ")")
}

// FuzzEdits sends changes with any ranges: backwards, past the end, inside a character. Each five bytes of the
// script are one. The server's text must stay the specification's, every answer must lie in it, and once the first
// text is back the lenses must be too.
func FuzzEdits(f *testing.F) {
	f.Add([]byte{2, 4, 2, 5, 0, 23, 14, 9, 200, 1, 250, 0, 255, 255, 2}, "📕|\r|/* ", false)
	f.Add([]byte{2, 4, 2, 6, 0, 10, 8, 10, 8, 1, 18, 0, 31, 3, 2, 8, 99, 9, 0, 3}, `é|if (|"|`, true)
	f.Add([]byte{8, 99, 8, 99, 0, 9, 0, 9, 0, 1, 0, 0, 99, 0, 2}, "\r|\n|}\x00{", false)
	first := sample(f)
	f.Fuzz(func(t *testing.T, script []byte, inserts string, inUTF8 bool) {
		if !utf8.ValidString(inserts) || len(script) > 100 || len(inserts) > 1000 {
			t.Skip()
		}
		e := start(t, map[bool]object{true: able, false: {}}[inUTF8])
		b, text, pieces := e.open("untitled:fuzz", first), first, strings.Split(inserts, "|")
		want := e.lenses(b)
		for ; len(script) >= 5; script = script[5:] {
			r := protocol.Range{
				Start: protocol.Position{Line: uint32(script[0]), Character: uint32(script[1])},
				End:   protocol.Position{Line: uint32(script[2]), Character: uint32(script[3])},
			}
			insert := pieces[int(script[4])%len(pieces)]
			e.Notify("textDocument/didChange", b.Params(object{"contentChanges": []object{{"range": r, "text": insert}}}))
			from, to := specOffset(text, r.Start, inUTF8), specOffset(text, r.End, inUTF8)
			text = text[:min(from, to)] + insert + text[max(from, to):]
			b.Text = source.New([]byte(text))
			e.lenses(b)
			e.call("textDocument/hover", b.Params(object{"position": r.Start}), nil)
			e.call("textDocument/codeAction", b.Params(object{"range": r, "context": object{"only": []string{"quickfix"}}}), nil)
		}
		if got := e.text(b); got != text {
			t.Fatalf("the server's text is %q, want %q", got, text)
		}
		b.Edit(source.Difference([]byte(text), []byte(first)))
		e.awaitText(want, func() string { return e.lenses(b) })
	})
}

func TestChangesInOneMessageApplyInOrder(t *testing.T) {
	e := start(t, bare)
	b := e.open("Shelf.java", "")
	at := func(line int) object { return object{"line": line, "character": 0} }
	e.Notify("textDocument/didChange", b.Params(object{"contentChanges": []object{
		{"text": "gone"},
		{"range": nil, "text": "a\nb\nc\n"},
		{"range": object{"start": at(0), "end": at(1)}, "text": ""},
		{"range": object{"start": at(1), "end": at(1)}, "text": "d\n"},
	}}))
	if got, want := e.text(b), "b\nd\nc\n"; got != want {
		t.Errorf("the text is %q, want %q", got, want)
	}
}

func TestAMarkAndLineEndsChangeNothing(t *testing.T) {
	e := start(t, bare)
	shown := func(name, text string) string {
		b := e.open(name, text)
		lenses := e.lenses(b)
		e.choose(b, e.action(b, "isEmpty", "braces"))
		return lenses + "\n" + e.lenses(b)
	}
	clean := sample(t)
	want := shown("untitled:clean", clean)
	for name, text := range map[string]string{
		"mark": "\uFEFF" + clean, "CR": strings.ReplaceAll(clean, "\n", "\r"), "no-last-newline": strings.TrimSpace(clean),
	} {
		if got := shown("untitled:"+name, text); got != want {
			t.Errorf("with %s the lenses are\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestABurstOfEdits(t *testing.T) {
	e := start(t, able)
	b := e.open("untitled:burst", sample(t))
	for b.Version < 10_000 {
		for _, key := range typist.Session(e.find(b, "        if (book < 0)")) {
			b.Edit(key.Edit)
		}
	}
	e.replace(b, "fits", "holds")
	fresh := e.open("untitled:fresh", string(b.Text.Bytes()))
	want := e.lenses(fresh)
	e.awaitText(want, func() string { return e.lenses(b) })
}

// Reparses come and go between the keys here, so this is also the test that the race detector needs.
func TestOtherLensesHoldStillWhileTyping(t *testing.T) {
	for _, whole := range []bool{false, true} {
		e := launch(t, 1).initialize(able)
		e.write("Other.java", sample(t))
		b := e.open("Shelf.java", sample(t))
		b.Whole = whole
		others := regexp.MustCompile(`(?m)^(thick|books): .*`)
		want := others.FindAllString(e.lenses(b), -1)
		for _, key := range typist.Session(e.find(b, "        if (book < 0)")) {
			b.Edit(key.Edit)
			e.Request("traitlens/profile", b.Params(nil))
			lenses := e.lenses(b)
			if got := others.FindAllString(lenses, -1); len(got) != 2 || got[0] != want[0] || got[1] != want[1] || !strings.Contains(lenses, "fits: ") {
				t.Fatalf("the lenses are\n%s\nfor\n%s", lenses, b.Text.Bytes())
			}
		}
	}
}
