package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/traitlens/traitlens/internal/testenv"
)

func TestRestyleKeepsEveryOtherByte(t *testing.T) {
	const before = "// año \r\nclass A {\r\n  int tamaño=1;\r\n  String s=\"é=é\";\r\n}"
	const after = "// año \r\nclass A {\r\n  int tamaño = 1;\r\n  String s = \"é=é\";\r\n}"
	for name, codec := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "marked": unicode.UTF8BOM, "Windows-1252": charmap.Windows1252,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		raw, _ := codec.NewEncoder().String(before)
		want, _ := codec.NewEncoder().String(after)
		path := filepath.Join(folderOf(t, map[string]string{"A.java": raw}), "A.java")
		printed := succeeds(t, "restyle", "--set", "operator-spacing=spaced", path)
		succeeds(t, "restyle", "--set", "operator-spacing=spaced", "--diff", path)
		if saved, _ := os.ReadFile(path); printed != want || string(saved) != raw {
			t.Errorf("%s without --write: printed %q, left %q", name, printed, saved)
		}
		succeeds(t, "restyle", "--set", "operator-spacing=spaced", "--write", path)
		if saved, _ := os.ReadFile(path); string(saved) != want {
			t.Errorf("%s: saved %q", name, saved)
		}
	}
}

func encoded(t *testing.T, codec encoding.Encoding, text string) string {
	t.Helper()
	raw, err := codec.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return raw
}

func TestPatchAndGitApplyTheDiff(t *testing.T) {
	text := "class Año{\nint x=1; // café\n\f\nString s=\"\x1b[0m\";\n}\n" + sampleText(t, "Maze")
	tools := [][]string{
		{testenv.Program(t, "patch"), "--batch", "--fuzz=0", "-p0"},
		{testenv.Program(t, "git"), "-c", "core.autocrlf=false", "apply", "-p0"},
	}
	for form, raw := range map[string]string{
		"UTF-8":   text,
		"marked":  "\uFEFF" + text,
		"Latin-1": encoded(t, charmap.ISO8859_1, text),
		"UTF-16":  encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), text),
		"CRLF":    strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":      strings.ReplaceAll(text, "\n", "\r"),
		"mixed":   strings.Replace(strings.Replace(text, "\n", "\r", 2), "\n", "\r\n", 9),
		"unended": strings.TrimSpace(text),
	} {
		for _, tool := range tools {
			const path = "mis tareas/Año 1.java"
			t.Chdir(folderOf(t, map[string]string{path: raw}))
			want := succeeds(t, "restyle", "--set", "brace-use=always", "indentation=tab", path)
			apply := exec.Command(tool[0], tool[1:]...)
			apply.Stdin = strings.NewReader(succeeds(t, "restyle", "--set", "brace-use=always,indentation=tab", "--diff", path))
			said, err := apply.CombinedOutput()
			if got, _ := os.ReadFile(path); err != nil || string(got) != want || want == raw {
				t.Errorf("%s with %s: %v: %s", form, tool[0], err, said)
			}
		}
	}
}

func TestCompareSaysWhatChanged(t *testing.T) {
	library := styleSample("Library")
	braced := succeeds(t, "restyle", "--set", "brace-use=always", library)
	if got := invoke(braced, "compare", library, "-").stdout; !strings.Contains(got, "86% → 100%") {
		t.Error(got)
	}
	if got := succeeds(t, "compare", library, library); !strings.Contains(got, "No feature changed") || !strings.Contains(got, "No estimate moves") {
		t.Error(got)
	}
	var folders struct {
		Old, New analyzedProfile
		Changed  []string
	}
	text := succeeds(t, "compare", "--format=json", folderOf(t, map[string]string{"A.java": "class A {}"}), filepath.Dir(library))
	if err := json.Unmarshal([]byte(text), &folders); err != nil {
		t.Fatal(err)
	}
	if folders.Old.Traits != nil || folders.New.Traits == nil || !slices.Contains(folders.Changed, "loops") || slices.Contains(folders.Changed, "catches") {
		t.Errorf("changed: %v", folders.Changed)
	}
}

func TestADiffOfNoChangeIsEmpty(t *testing.T) {
	path := filepath.Join(folderOf(t, map[string]string{"A.java": "class A { int a = 1; }\n"}), "A.java")
	if got := invoke("", "restyle", "--set", "operator-spacing=spaced", "--diff", path); got.stdout != "" || !strings.Contains(got.stderr, "Nothing to change") {
		t.Errorf("got %+v", got)
	}
}
