package analysis

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/traitlens/traitlens/analysis/source"
)

// TestLapses reads archives in which each "given TITLE" is followed by what is expected of it: its "findings",
// the text once "fixed", or the text after "fix LINE" or "restyle SETTINGS". In them, → is a tab and · a space.
func TestLapses(t *testing.T) {
	paths, _ := filepath.Glob("testdata/lapses/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no archives")
	}
	for _, path := range paths {
		var title, given string
		for _, section := range txtar.Parse(read(t, path)).Files {
			text := strings.NewReplacer("→", "\t", "·", " ").Replace(string(section.Data))
			kind, argument, _ := strings.Cut(section.Name, " ")
			if kind == "given" {
				title, given = argument, text
				continue
			}
			t.Run(title+"/"+section.Name, func(t *testing.T) {
				for _, eol := range []string{"\n", "\r\n"} {
					for _, got := range outcomes(t, kind, argument, []byte(strings.ReplaceAll(given, "\n", eol))) {
						if diff := cmp.Diff(strings.Split(text, "\n"), strings.Split(got, eol)); diff != "" {
							t.Fatalf("with %q (-want +got):\n%s", eol, diff)
						}
					}
				}
			})
		}
	}
}

// outcomes gives the result of each way in which a user can ask for one thing.
func outcomes(t *testing.T, kind, argument string, text []byte) []string {
	must := func(text []byte, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	switch kind {
	case "findings":
		d := Open(text, Options{})
		defer d.Close()
		return []string{listedFindings(Program(text)), listedFindings(d.Result())}
	case "fixed":
		return []string{string(Program(text).FixAll(FindingOptions{})), must(fixOneByOne(text))}
	case "fix":
		r := Program(text)
		for _, f := range r.Findings(FindingOptions{}) {
			if fmt.Sprint(r.Text.LineOf(f.Span.Start)+1) == argument {
				return []string{string(source.Apply(text, r.Fix(f)...))}
			}
		}
		t.Fatal("there is no finding on that line")
	case "restyle":
		return []string{must(restyleAs(text, argument))}
	}
	t.Fatalf("unknown section %q", kind)
	return nil
}

func listedFindings(r *Result) string {
	var list strings.Builder
	for _, f := range r.Findings(FindingOptions{}) {
		line, column := r.Text.Position(f.Span.Start)
		fmt.Fprintf(&list, "%d:%d %s%s", line, column, f.Message, r.Text.LineEnd())
	}
	return list.String()
}
