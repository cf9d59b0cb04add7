package lsp

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/server/internal/lspclient"
)

var (
	estimatesLens = regexp.MustCompile(`^(Big Five )?O \S+ C \S+ E \S+ A \S+ N \S+ \(?±\d+(( to |–)\d+)?\)? · (unlike the cohort|(moved )?by \S)`)
	estimatesHint = regexp.MustCompile(`^O \S+ C \S+ E \S+ A \S+ N \S+ ±\d+`)
)

// checkWidths holds a buffer's lenses and hints to what VS Code shows of a line's, and gives the first of each.
func (e *editor) checkWidths(b *lspclient.Buffer) (lens, hint string) {
	e.t.Helper()
	var hints []inlayHint
	e.call("textDocument/inlayHint", b.Params(object{"range": protocol.Range{End: protocol.Position{Line: 1 << 20}}}), &hints)
	lenses := e.codeLenses(b)
	lensRows, hintRows := map[uint32][]string{}, map[uint32][]string{}
	for _, l := range lenses {
		lensRows[l.Range.Start.Line] = append(lensRows[l.Range.Start.Line], l.Command.Title)
	}
	for _, h := range hints {
		hintRows[h.Position.Line] = append(hintRows[h.Position.Line], h.Label)
	}
	for width, rows := range map[int]map[uint32][]string{90: lensRows, 43: hintRows} {
		for line, titles := range rows {
			if row := strings.Join(titles, " | "); utf8.RuneCountInString(row) > width {
				e.t.Errorf("%s:%d has more than %d characters: %s", b.URI, line+1, width, row)
			}
		}
	}
	return lenses[0].Command.Title, hints[0].Label
}

func TestLensesFitWhateverSharesALine(t *testing.T) {
	body := strings.Repeat("        System.out.println(args.length);\n", 30)
	long := strings.Repeat("veryLong", 20)
	loop := "(int n) { int sum = 0; for (int i = 0; i < n; i++) { if (i > 2) { sum += i; } } sum++; return sum; }\n"
	e := start(t, able)
	e.write("Shelf.java", sample(t))
	for name, c := range map[string]struct{ text, want string }{
		"Second":   {"public class Main {\n    public static void main(String[] args) {\n" + body + "    }\n}\n", "main: 32 lines"},
		"First":    {"public class Main { public static void main(String[] args) {\n" + body + "} }\n", ": main(): 32 lines"},
		"Compact":  {"void main(String[] args) {\n" + body + "}\n", ": main(): 32 lines"},
		"OneLine":  {"class A { void a() { a(); } void b() { b(); } void c() { c(); } void d() { d(); } }", "A: "},
		"Crowded":  {"class A {\nvoid a() { a(); } void b() { b(); } void c() { c(); } void d() { d(); }\n}", "a: 1 line"},
		"LongName": {"class A { int " + long + "() {\n" + body + "}\nint " + long + loop + "int copy" + loop + "}", "same shape as veryLong"},
		"Empty":    {"", ": "},
	} {
		b := e.open(name+".java", c.text)
		for _, traits := range []bool{false, true} {
			e.configure(object{"inlayHints": true, "traits": traits})
			if strings.Count(c.text, "\n") > 1 {
				e.awaitText("Project", func() string { return e.lenses(b) })
			}
			e.checkWidths(b)
			if lenses := e.lenses(b); !strings.Contains(lenses, c.want) {
				t.Errorf("%s has no lens %q:\n%s", name, c.want, lenses)
			}
		}
	}
}

func TestLensesFitInTheClassroom(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testenv.Data(t, "classroom", "submissions"), "*", "*.java"))
	check(t, err)
	e := launch(t, endlessDebounce).initialize(bare)
	estimated := 0
	for _, traits := range []bool{true, false} {
		e.configure(object{"inlayHints": true, "traits": traits})
		for _, path := range paths {
			text, err := os.ReadFile(path)
			check(t, err)
			b := e.open("git:"+filepath.ToSlash(path), strings.ToValidUTF8(string(text), "?"))
			if lens, hint := e.checkWidths(b); traits && !strings.HasPrefix(lens, "Not ") {
				if estimated++; !estimatesLens.MatchString(lens) || !estimatesHint.MatchString(hint) {
					t.Errorf("%s lacks a trait, the range or a feature: %q and %q", path, lens, hint)
				}
				t.Log(lens)
			}
			b.Close()
		}
	}
	if estimated < 300 {
		t.Errorf("only %d of %d files have estimates", estimated, len(paths))
	}
}
