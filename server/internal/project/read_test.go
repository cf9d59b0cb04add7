package project

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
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

func measureBytes(t *testing.T, raw []byte) *analysis.Result {
	t.Helper()
	path := filepath.Join(t.TempDir(), "A.java")
	if err := os.WriteFile(path, raw, 0o600); err != nil {
		t.Fatal(err)
	}
	return File{Path: path, Config: &Config{}}.Measure()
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

func TestFilesThatCannotBeReadAreSkipped(t *testing.T) {
	if skip := measureBytes(t, make([]byte, analysis.MaxBytes+1)).Skipped; skip == nil || skip.Kind != analysis.OverLimit {
		t.Errorf("too large: %v", skip)
	}
	if skip := (File{Text: []byte("class A {}")}).Measure().Skipped; skip == nil || skip.Kind != Fault {
		t.Errorf("a panic, here from missing settings: %v", skip)
	}
	dir := unpack(t, "-- A.java --\nclass A {}\n-- B.java --\nclass B {}\n")
	files, _ := Finder{}.Find(t.Context(), dir)
	if err := os.Remove(files[0].Path); err != nil {
		t.Fatal(err)
	}
	if gone := files[0].Measure().Skipped; gone == nil || gone.Kind != Unreadable || strings.Contains(gone.Detail, dir) {
		t.Errorf("vanished: %v", gone)
	}
}

func TestRewriteKeepsEveryOtherByte(t *testing.T) {
	const before, after = "// año\nint x=1;\n", "// año\nint x = 1;\n"
	want := encodings(after)
	space := func(text []byte) ([]byte, error) { return bytes.ReplaceAll(text, []byte("="), []byte(" = ")), nil }
	for name, raw := range encodings(before) {
		if got, err := Rewrite(raw, space); err != nil || !bytes.Equal(got, want[name]) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	for _, damaged := range []string{"\xff\xfe=\x00\x00\xd8=\x00", "\xff\xfe=\x00x"} {
		if got, err := Rewrite([]byte(damaged), space); err == nil {
			t.Errorf("%q became %q", damaged, got)
		}
	}
}

func TestWriteFileKeepsModeAndLink(t *testing.T) {
	dir := unpack(t, "-- real/A.java --\nold\n")
	target, link := filepath.Join(dir, "real", "A.java"), filepath.Join(dir, "Link.java")
	symlink(t, target, link)
	if err := os.Chmod(target, 0o750); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(target)
	if err := WriteFile(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(target)
	after, _ := os.Stat(target)
	left, _ := os.ReadDir(filepath.Dir(target))
	if _, err := os.Readlink(link); err != nil || string(text) != "new" || after.Mode() != before.Mode() || len(left) != 1 {
		t.Errorf("link %v, text %q, mode %v, %d files", err, text, after.Mode(), len(left))
	}
	if os.SameFile(before, after) {
		t.Error("it was written in place, so a crash would have cut it short")
	}
}

func TestWriteFileGivesANewFileTheUsualMode(t *testing.T) {
	dir := t.TempDir()
	ours, usual := filepath.Join(dir, "ours"), filepath.Join(dir, "usual")
	if err := errors.Join(WriteFile(ours, []byte("x")), os.WriteFile(usual, nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	got, _ := os.Stat(ours)
	want, _ := os.Stat(usual)
	if got.Mode() != want.Mode() {
		t.Errorf("mode %v, not %v", got.Mode(), want.Mode())
	}
	for _, path := range []string{dir, filepath.Join(dir, "no", "folder")} {
		if err := WriteFile(path, nil); err == nil || !strings.HasPrefix(err.Error(), path+": ") {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestInOrderKeepsOrderAndLittleElse(t *testing.T) {
	items := make([]int, 20_000)
	for i := range items {
		items[i] = i
	}
	var started atomic.Int64
	used, stop := 0, errors.New("enough")
	err := InOrder(t.Context(), items, func(i int) int {
		started.Add(1)
		for range i % 7 {
			runtime.Gosched()
		}
		return i
	}, func(i int) error {
		if ahead := int(started.Load()) - used; i != used || ahead > runtime.GOMAXPROCS(0)*resultsPerCore {
			t.Errorf("got %d in place of %d, with work %d ahead", i, used, ahead)
		}
		if used++; used == 10_000 {
			return stop
		}
		return nil
	})
	if !errors.Is(err, stop) || used != 10_000 || int(started.Load()) == len(items) {
		t.Errorf("%v after %d used and %d started", err, used, started.Load())
	}
}
