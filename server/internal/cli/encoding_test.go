package cli

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// In each double-byte encoding, the word's last byte is a backslash.
var encodings = map[string]struct {
	codec      encoding.Encoding
	word       string
	doubleByte bool
}{
	"shift_jis":    {japanese.ShiftJIS, "成績表", true},
	"Windows-31J":  {japanese.ShiftJIS, "可能", true},
	"Big5":         {traditionalchinese.Big5, "成功", true},
	"gbk":          {simplifiedchinese.GBK, "真誠", true},
	"ISO-8859-1":   {charmap.ISO8859_1, "Año", false},
	"windows-1251": {charmap.Windows1251, "Итог", false},
	"IBM850":       {charmap.CodePage850, "Größe", false},
}

func greeter(word string) string {
	return strings.ReplaceAll("class A {\n  // WORD\n  void greet() {\n    say(\"WORD\");\n  }\n  int WORD(int x) {\n    return x<1;\n  }\n}\n", "WORD", word)
}

func TestAFileInItsNamedEncodingGivesTheResultsOfUTF8(t *testing.T) {
	for name, e := range encodings {
		text := greeter(e.word)
		handedOut := text[:strings.Index(text, "  int")] + "}\n"
		results := func(settings string, codec encoding.Encoding) (results []string, saved string) {
			t.Chdir(folderOf(t, map[string]string{
				"own/.traitlens.toml": settings, "own/A.java": encoded(t, codec, text), "own/Marked.java": encoded(t, unicode.UTF8BOM, text),
				"set/.traitlens.toml": "starter = '../handout'\n" + settings, "set/A.java": encoded(t, codec, text),
				"handout/A.java": encoded(t, codec, handedOut),
			}))
			for _, command := range []string{
				"analyze --format=json own", "analyze --format=json set", "analyze --format=json --starter=handout own", "report --out=- own",
			} {
				results = append(results, succeeds(t, strings.Fields(command)...))
			}
			succeeds(t, "restyle", "--set=operator-spacing=spaced", "--diff", "--write", "own/A.java")
			raw, _ := os.ReadFile("own/A.java")
			return results, string(raw)
		}
		want, _ := results("", unicode.UTF8)
		got, saved := results("encoding = '"+name+"'", e.codec)
		for i := range want {
			if got[i] != want[i] || want[0] == want[2] {
				t.Errorf("%s: command %d gives:\n%.600s", name, i, got[i])
			}
		}
		if saved != encoded(t, e.codec, strings.Replace(text, "x<1", "x < 1", 1)) {
			t.Errorf("%s: saved %q", name, saved)
		}
	}
}

func TestWithoutTheSettingAMessageNamesIt(t *testing.T) {
	const advice = "it is not UTF-8; set encoding in .traitlens.toml"
	for name, e := range encodings {
		t.Chdir(folderOf(t, map[string]string{"A.java": encoded(t, e.codec, greeter(e.word))}))
		// One byte to a letter matters only where the source is shown.
		for command, matters := range map[string]bool{
			"analyze A.java": e.doubleByte, "restyle --set=indentation=4 A.java": e.doubleByte, "report --out=A.html A.java": true,
		} {
			got := invoke("", strings.Fields(command)...)
			if said := strings.Join(strings.Fields(got.stdout+got.stderr), " "); strings.Contains(said, advice) != matters {
				t.Errorf("%s in %s: %s", command, name, said)
			}
		}
	}
}

func TestRestyleLeavesAFileInAnotherEncodingAlone(t *testing.T) {
	for settings, text := range map[string]string{
		"":                       "class A { void f() { B.ポ=1; } }", // ポ ends in the byte of |
		"encoding = 'euc-kr'":    "class A { int x=1; } // 表",
		"encoding = 'shift_jis'": "class A { int x=1; } // 表", // and is cut short below
	} {
		raw := strings.TrimSuffix(encoded(t, japanese.ShiftJIS, text), `\`)
		t.Chdir(folderOf(t, map[string]string{".traitlens.toml": settings, "A.java": raw}))
		got := invoke("", "restyle", "--set=operator-spacing=spaced", "--write", "A.java")
		if saved, _ := os.ReadFile("A.java"); string(saved) != raw || !strings.Contains(got.stderr, "set encoding") {
			t.Errorf("%q: saved %q: %s", settings, saved, got.stderr)
		}
	}
}
