package analysis_test

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/styletest"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// The fixtures here are about syntax. Those of a feature or a rule lie with its topic.
func TestSyntax(t *testing.T) { styletest.RunFile(t, "testdata/syntax.txtar") }

func TestEveryFeatureExplainsItself(t *testing.T) {
	bySource, labels := map[measure.Source]int{}, map[string]bool{}
	for _, f := range style.Features {
		bySource[f.Source]++
		labels[f.Label] = true
		if style.Catalogue.Feature(f.ID) != f || f.Title == "" || f.More == "" || f.Less == "" || !strings.HasSuffix(f.About, ".") {
			t.Errorf("%s lacks an id of its own, a title or an explanation", f.ID)
		}
		if example := Program([]byte(f.Example)); strings.Count(f.Example, "\n") != 1 || example.Broken || !valueOf(example.Summary, f.ID).Known {
			t.Errorf("the example of %s is not two lines of Java that show it", f.ID)
		}
	}
	if bySource[measure.Biel] != 35 || bySource[measure.Gimenez] != 11 {
		t.Errorf("the papers have 35 and 11 features, and the catalogue has %v", bySource)
	}
	for i := range 11 {
		if !labels[fmt.Sprint("hf", i+1)] {
			t.Errorf("no feature is the paper's hf%d", i+1)
		}
	}
}

// An example ends in its result: a value, "COUNT of TOTAL", or a count of lines.
func TestExamplesStateTheirOwnResult(t *testing.T) {
	ending := regexp.MustCompile(`([\d.]+)(?: of (\d+))?( lines?| pairs)?$`)
	for _, f := range style.Features {
		stated, text := ending.FindStringSubmatch(f.Example), f.Example
		if f.ID == "whitespace-ratio" {
			text, _, _ = strings.Cut(text, "\n")
		}
		result := Program([]byte(text))
		if f.ID == "same-class-files" {
			result.Summary = &NewProject([]ProjectFile{{Path: "a", Summary: result.Summary}, {Path: "b", Summary: result.Summary}}).Summary
		}
		want, got := stated[1], styletest.Describe(result, f.ID, "")
		if stated[2] != "" {
			want, got = want+"/"+stated[2], styletest.Describe(result, f.ID, "/")
		} else if stated[3] != "" {
			got = fmt.Sprint(valueOf(result.Summary, f.ID).Count)
		}
		if got != want {
			t.Errorf("the example of %s says %s and measures %s", f.ID, want, got)
		}
	}
}

func TestFeaturesPointAtWhatTheyCount(t *testing.T) {
	for _, s := range ownSamples(t) {
		r := Program(s.text)
		for _, f := range style.Features {
			if v, places := r.Values[f.Index], r.Places(f); v.Value > 0 && len(places) == 0 {
				t.Errorf("%s: %s is %v and points at nothing", s.name, f.ID, v.Value)
			} else if f.Unit == measure.Count && !f.AcrossFiles && len(places) != v.Count {
				t.Errorf("%s: %s is %d and points at %d places", s.name, f.ID, v.Count, len(places))
			}
		}
	}
}

func TestFeatureAt(t *testing.T) {
	r := Program(read(t, "testdata/cases/Gradebook.java"))
	for before, want := range map[string]string{
		"Gradebook ": "brace-placement", "(part == whole) ": "brace-use", "String title   ": "aligned-assignments",
		"// System": "commented-code", "    }\n\n    int fail": "duplication", "int pas": "", "report(": "",
	} {
		got := ""
		if f, _ := r.FeatureAt(bytes.Index(r.Text.Bytes(), []byte(before)) + len(before)); f != nil {
			got = f.ID
		}
		if got != want {
			t.Errorf("after %q: %q, want %q", before, got, want)
		}
	}
}

func sameMeasurements(t rapid.TB, name string, want, got *Result) {
	t.Helper()
	lines := func(r *Result) (found []string) {
		for _, f := range r.Findings(FindingOptions{}) {
			found = append(found, fmt.Sprint(r.Text.LineOf(f.Span.Start), f.Message))
		}
		return found
	}
	if diff := cmp.Diff(want.Inputs(), got.Inputs()) + cmp.Diff(lines(want), lines(got)); diff != "" {
		t.Errorf("%s:\n%s", name, diff)
	}
}

func TestLineEndsChangeNothing(t *testing.T) {
	samples := ownSamples(t)
	rapid.Check(t, func(t *rapid.T) {
		s := samples[rapid.IntRange(0, len(samples)-1).Draw(t, "sample")]
		ends := rapid.SampledFrom([][]string{{"\r\n"}, {"\r"}, {"\n", "\r\n"}, {"\r", "\r\n"}}).Draw(t, "line ends")
		var text []byte
		for i, line := range bytes.Split(bytes.TrimSuffix(s.text, []byte("\n")), []byte("\n")) {
			if i > 0 {
				text = append(text, rapid.SampledFrom(ends).Draw(t, "end")...)
			}
			text = append(text, line...)
		}
		sameMeasurements(t, s.name, Program(s.text), Program(text))
	})
}

func TestLineEndsChangeNothingInStudentCode(t *testing.T) {
	skipIfShort(t)
	corpus, _ := corpusPrograms(t)
	for i := 0; i < len(corpus); i += 3 {
		unix := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(corpus[i].text))
		sameMeasurements(t, corpus[i].name, Program([]byte(unix)), Program(corpus[i].text))
	}
}

func TestRenamingDoesNotChangeDuplication(t *testing.T) {
	text := bytes.Join([][]byte{read(t, "testdata/cases/Gradebook.java"), read(t, "testdata/cases/Continuations.java"),
		read(t, "testdata/traps/Traps.java"), read(t, "testdata/cases/Continuations.java")}, nil)
	want := valueOf(Program(text).Summary, "duplication")
	if want.Count == 0 {
		t.Fatal("there is no copy to hide")
	}
	tree, _ := syntax.Parse(source.New(text))
	rapid.Check(t, func(t *rapid.T) {
		var edits []source.Edit
		for i := range tree.Len() {
			if n := tree.Node(i); n.Kind() == syntax.Name && rapid.Bool().Draw(t, "renamed") {
				edits = append(edits, source.Edit{Span: n.Span(), Text: rapid.StringMatching(`v[A-Z_é0-9]{1,9}`).Draw(t, "name")})
			}
		}
		if got := valueOf(Program(source.Apply(text, edits...)).Summary, "duplication"); got != want {
			t.Fatalf("%v, want %v", got, want)
		}
	})
}

func TestOtherLanguagesInTheCorpusAreSkipped(t *testing.T) {
	skipIfShort(t)
	java, others := corpusPrograms(t)
	for _, s := range java {
		if r := File(s.text, Options{}); r.Skipped != nil {
			t.Errorf("%s is skipped: %v", s.name, r.Skipped)
		}
	}
	python := regexp.MustCompile(`(?m)^\s*(def \w+\(.*\):|for \w+ in .*:)\s*$`)
	checked := 0
	for _, s := range others {
		if python.Match(s.text) {
			if checked++; File(s.text, Options{}).Skipped == nil {
				t.Errorf("%s is Python and is measured", s.name)
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d Python programs were found", checked)
	}
}
