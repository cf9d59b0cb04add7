package project

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/internal/testenv"
)

// encodings gives a text with LF line ends in each form that editors save.
func encodings(text string) map[string][]byte {
	in := func(e encoding.Encoding) []byte {
		raw, _ := e.NewEncoder().Bytes([]byte(text))
		return raw
	}
	return map[string][]byte{
		"UTF-8": []byte(text), "marked": in(unicode.UTF8BOM), "Latin-1": in(charmap.ISO8859_1),
		"UTF-16LE": in(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE": in(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"CRLF":     []byte(strings.ReplaceAll(text, "\n", "\r\n")),
		"CR":       []byte(strings.ReplaceAll(text, "\n", "\r")),
		"unended":  []byte(strings.TrimSuffix(text, "\n")),
	}
}

func TestAFileMeasuresTheSameHoweverItIsSaved(t *testing.T) {
	for _, sample := range []string{"Library", "Maze", "Payroll", "Weather"} {
		clean, err := Read(testenv.Root("testdata", "styles", sample+".java"))
		if err != nil {
			t.Fatal(err)
		}
		text := string(clean) + "// El año que viene será mejor\nclass Más { int tamaño; String s = \"é\"; }\n"
		want := measureBytes(t, []byte(text))
		if want.Skipped != nil || want.Broken {
			t.Fatalf("%s does not parse", sample)
		}
		for name, raw := range encodings(text) {
			got := measureBytes(t, raw)
			if diff := cmp.Diff(want.Values, got.Values); diff != "" {
				t.Errorf("%s as %s: %s", sample, name, diff)
			}
			if a, b := len(want.Findings(analysis.FindingOptions{})), len(got.Findings(analysis.FindingOptions{})); a != b {
				t.Errorf("%s as %s: %d findings, not %d", sample, name, b, a)
			}
		}
	}
}

func TestRewriteKeepsEveryOtherByte(t *testing.T) {
	const before, after = "// año\nint x=1;\n", "// año\nint x = 1;\n"
	want := encodings(after)
	space := func(text []byte) ([]byte, error) { return bytes.ReplaceAll(text, []byte("="), []byte(" = ")), nil }
	for name, raw := range encodings(before) {
		if got, err := (Encoding{}).Rewrite(raw, space); err != nil || !bytes.Equal(got, want[name]) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	for _, damaged := range []string{"\xff\xfe=\x00\x00\xd8=\x00", "\xff\xfe=\x00x"} {
		if got, err := (Encoding{}).Rewrite([]byte(damaged), space); err == nil {
			t.Errorf("%q became %q", damaged, got)
		}
	}
}
