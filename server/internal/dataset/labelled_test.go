package dataset

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
)

func corpusOf(t *testing.T, files map[string]string) string {
	t.Helper()
	dir, tree := t.TempDir(), fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

func bothForms() map[string]string {
	return map[string]string{
		"Personality.CSV":  labelsHeader + "10,1,1,1,1,1\n2,2,2,2,2,2\nana,3,3,3,3,3\n",
		"10.txt":           "class A {}\r\n" + programEnd + "\r\nprint('class B:')\r\n" + programEnd + "\r\n\r\n" + programEnd + "\r\n\uFEFFenum \xd1 {}",
		"002/src/P10.java": "class P10 {}",
		"002/src/P9.java":  "class P9 {}",
		"002/notes.md":     "class N {}",
		"Ana/A.java":       "interface Ana {}",
		"2.txt":            "Notes on this author.",
		"README.txt":       "class Example {}",
		"slides/week1.pdf": "%PDF",
		".git/G.java":      "class G {}",
	}
}

func TestACorpusInBothForms(t *testing.T) {
	files := bothForms()
	files["late/L.java"] = "class L {}"
	dir := corpusOf(t, files)
	describe := func(authors []Author, err error) (lines []string) {
		if err != nil {
			t.Fatal(err)
		}
		for _, a := range authors {
			line := fmt.Sprint(a.ID, " ", append(a.Scores, 0)[0], " ", a.NotJava)
			for _, p := range a.Programs {
				line += " " + string(bytes.TrimSpace(p.Text))
			}
			lines = append(lines, line)
		}
		return lines
	}
	var warnings []string
	warn := func(err error) { warnings = append(warnings, err.Error()) }
	want := []string{"002 2 0 class P9 {} class P10 {}", "10 1 1 class A {} enum \uFFFD {}", "Ana 3 0 interface Ana {}"}
	authors, _, err := ReadLabelled(t.Context(), dir, model.Traits, 3, warn)
	if diff := cmp.Diff(want, describe(authors, err)); diff != "" {
		t.Error(diff)
	}
	if got := describe(ReadAuthors(t.Context(), dir, warn)); len(got) != 4 || got[3] != "late 0 0 class L {}" {
		t.Errorf("without labels: %q", got)
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], `no row for the author "late"`) {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestFaultsInACorpusAreNamed(t *testing.T) {
	labels := bothForms()["Personality.CSV"]
	for want, changes := range map[string]map[string]string{
		`line 5: the author "bo" is missing`:           {"Personality.CSV": labels + "bo,4,4,4,4,4"},
		`line 4: the author "ana" has no Java program`: {"Ana/A.java": "print(1)"},
		"too few authors: it has 2 on lines 2 to 3":    {"Personality.CSV": labels[:strings.Index(labels, "ana")]},
		"the same neuroticism score":                   {"Personality.CSV": labelsHeader + "10,1,1,1,1,1\n2,1,2,2,2,2\nana,1,3,3,3,3\n"},
		"Personality.CSV: line 2: the id is empty":     {"Personality.CSV": labelsHeader + ",1,1,1,1,1"},
		"save the file as CSV UTF-8":                   {"Personality.CSV": labels + "zo\xeb,4,4,4,4,4", "zoë/Z.java": "class Z {}"},
		"keep one":                                     {"personality.txt": labels},
		"stand for the same author":                    {"2.txt": "class C {}"},
		"neither a personality.txt":                    {"Personality.CSV": ""},
	} {
		files := bothForms()
		maps.Copy(files, changes)
		maps.DeleteFunc(files, func(_, text string) bool { return text == "" })
		if _, _, err := ReadLabelled(t.Context(), corpusOf(t, files), model.Traits, 3, func(error) {}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestThePublishedCorpus(t *testing.T) {
	for folder, want := range map[string][3]int{"training": {49, 1592, 1733 - 1592}, "test": {21, 591, 751 - 591}} {
		authors, err := ReadAuthors(t.Context(), testenv.Data(t, "pr-soco", folder), func(err error) { t.Error(err) })
		got := [3]int{len(authors)}
		for _, a := range authors {
			got[1], got[2] = got[1]+len(a.Programs), got[2]+a.NotJava
		}
		if err != nil || got != want {
			t.Errorf("%s has %v authors, Java programs and others (%v), want %v", folder, got, err, want)
		}
	}
}

func FuzzAuthorFile(f *testing.F) {
	f.Add([]byte(bothForms()["10.txt"]))
	f.Add([]byte("\xff\xfec\x00l\x00a\x00s\x00s\x00 \x00A\x00{\x00"))
	path := filepath.Join(f.TempDir(), "1.txt")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		author := Author{ID: "1"}
		if err := author.readJoined(path); err != nil {
			t.Fatal(err)
		}
		for _, p := range author.Programs {
			if !utf8.Valid(p.Text) || bytes.Contains(p.Text, []byte(programEnd)) || !bytes.Contains(p.Text, []byte("{")) {
				t.Errorf("took %q", p.Text)
			}
		}
	})
}
