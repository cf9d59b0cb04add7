package analysis_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
	_ "github.com/traitlens/traitlens/internal/testenv/seeded"
)

// shown is all that a user can see of a result.
func shown(r *Result) map[string]any {
	all := map[string]any{"skipped": r.Skipped, "lines": r.CodeLines, "declarations": r.Declarations}
	for _, m := range r.Majorities {
		all[m.Habit.ID+" habit"] = fmt.Sprint(m.Index, m.Evidence)
	}
	for _, f := range style.Features {
		all[f.ID], all[f.ID+" places"] = r.Values[f.Index], r.Places(f)
	}
	for i, f := range r.Findings(FindingOptions{}) {
		all[fmt.Sprint("finding ", i)] = fmt.Sprint(f.Rule.ID, f.Span, f.Message)
	}
	return all
}

func differenceFromFresh(d *Document) string {
	fresh := Program(bytes.Clone(d.Text().Bytes()))
	if fresh.Skipped == nil {
		fresh = UnlessSkipped(fresh)
	}
	got, want := shown(d.Result()), shown(fresh)
	if fmt.Sprint(got) == fmt.Sprint(want) {
		return ""
	}
	return cmp.Diff(want, got, cmpopts.EquateEmpty())
}

func endDebounce(d *Document) {
	if r := d.BeginReparse(); r != nil {
		r.Run()
		d.Commit(r)
	}
}

func TestSegmentsSumToTheFile(t *testing.T) {
	skipIfShort(t)
	corpus, _ := corpusPrograms(t)
	for i, s := range slices.Concat(corpus, dataSet(t, "classroom"), jdkSources(t, "java.base/java/time")) {
		if i%4 != 0 {
			continue
		}
		d := Open(bytes.Clone(s.text), Options{})
		if diff := differenceFromFresh(d); diff != "" {
			t.Fatalf("%s, cut into segments:\n%s", s.name, diff)
		}
		if !d.Result().Broken {
			// An edit that changes nothing makes each segment parse by itself.
			for _, segment := range d.SegmentSpans() {
				d.Edit(source.Replace(segment.Start+1, segment.Start+1, ""))
			}
			if diff := differenceFromFresh(d); diff != "" || d.Result().Broken {
				t.Fatalf("%s, each segment parsed alone:\n%s", s.name, diff)
			}
			if endDebounce(d); differenceFromFresh(d) != "" {
				t.Fatalf("%s, parsed again:\n%s", s.name, differenceFromFresh(d))
			}
		}
	}
}

var typed = []string{
	"{", "}", "(", ")", ";", `"`, "'", "/*", "*/", "//", `"""`, "\n", "\r\n", "\r", "  ", "\t", "x", "é", "if (", "else ", "=",
	"class B {", "enum E { A; ", "void f() {\n", "int n   = 1;\n", "// n++;\n", "@Override\n", "public ", "\n\n",
}

// wander makes random edits, with lenses asked for and debounces ended at random.
func wander(t *rapid.T, d *Document) {
	for range rapid.IntRange(1, 8).Draw(t, "edits") {
		size := len(d.Text().Bytes())
		start := rapid.IntRange(0, size).Draw(t, "start")
		end := min(size, start+rapid.SampledFrom([]int{0, 0, 0, 1, 5, 80, 600}).Draw(t, "deleted"))
		d.Edit(source.Replace(start, end, rapid.SampledFrom(typed).Draw(t, "typed")))
		switch rapid.IntRange(0, 3).Draw(t, "then") {
		case 0:
			endDebounce(d)
		case 1:
			shown(d.Result())
		case 2:
			checkGlance(t, d)
		}
	}
}

// checkGlance reports whether the glance was not simply the result.
func checkGlance(t rapid.TB, d *Document) (spared bool) {
	glance := d.Glance()
	got := fmt.Sprint(glance.Skipped, glance.Values, glance.CodeLines, glance.Declarations)
	r := d.Result()
	if want := fmt.Sprint(r.Skipped, r.Values, r.CodeLines, r.Declarations); got != want {
		t.Fatalf("a glance at\n%s\ngives %s\nand not %s", d.Text().Bytes(), got, want)
	}
	return glance != r
}

func TestAGlanceHasTheValuesAndDeclarationsOfTheResult(t *testing.T) {
	random, keys, spared := rand.New(rand.NewPCG(1, 2)), 0, 0
	for _, s := range ownSamples(t) {
		d := Open(bytes.Clone(s.text), Options{})
		for range 12 {
			d.Result()
			at := random.IntN(len(d.Text().Bytes()))
			for range 1 + random.IntN(3) { // a glance can follow a glance
				d.Glance()
				at = min(at, len(d.Text().Bytes())-1)
				d.Edit(source.Replace(at, at+random.IntN(2), slices.Concat(typed, []string{"", "", "", "y", "2"})[random.IntN(len(typed)+5)]))
			}
			if keys++; checkGlance(t, d) {
				spared++
			}
		}
	}
	if spared < keys/5 {
		t.Errorf("only %d of %d glances spared any work", spared, keys)
	}
}

func TestEditsThatEndInValidJavaGiveTheFreshResult(t *testing.T) {
	samples := slices.DeleteFunc(ownSamples(t), func(s sample) bool { return Program(s.text).Broken })
	rapid.Check(t, func(t *rapid.T) {
		pick := func() []byte { return samples[rapid.IntRange(0, len(samples)-1).Draw(t, "sample")].text }
		valid := pick()
		d := Open(bytes.Clone(valid), Options{})
		for range 4 {
			wander(t, d)
			if Program(d.Text().Bytes()).Broken {
				if rapid.IntRange(0, 4).Draw(t, "another file") == 0 {
					valid = pick()
				}
				d.Edit(source.Difference(d.Text().Bytes(), valid))
			}
			endDebounce(d)
			if diff := differenceFromFresh(d); diff != "" {
				t.Fatalf("%s\n%s", d.Text().Bytes(), diff)
			}
		}
	})
}

// typeKeys types text key by key, and calls check after each.
func typeKeys(d *Document, offset int, text string, check func(typed int)) {
	for i := range len(text) {
		d.Edit(source.Replace(offset+i, offset+i, text[i:i+1]))
		check(i + 1)
	}
}

// lenses gives the figures of the declarations whose names lie outside a span, as their lenses show them.
func lenses(r *Result, outside source.Span) (figures []string) {
	for _, d := range r.Declarations {
		if !outside.Contains(d.NameSpan.Start) {
			figures = append(figures, fmt.Sprint(d.Name, d.Lines, d.Nesting, d.Complexity, d.Accessor))
		}
	}
	return figures
}

// startOfOwn is where the outermost method that holds an offset starts, or else the offset.
func startOfOwn(r *Result, offset int) int {
	for _, d := range r.Declarations {
		if d.NameSpan.Start < offset && offset < r.Text.Line(r.Text.LineOf(d.NameSpan.Start)+max(d.Lines-1, 0)).End && !d.IsType {
			return d.NameSpan.Start
		}
	}
	return offset
}

func TestTypingLeavesOtherLensesAlone(t *testing.T) {
	skipIfShort(t)
	const (
		statement = "\n        if (isReady(\"a (b\", grid[0])) {\n            report('{', 2); // done (\n        }"
		method    = "\n\n    // Counts {\n    @Override\n    public int count(List<String> all) {\n        return all.size();\n    }"
	)
	random := rand.New(rand.NewPCG(1, 2))
	files, keys := 0, 0
	for _, s := range dataSet(t, "classroom") {
		d := Open(bytes.Clone(s.text), Options{})
		methods := slices.DeleteFunc(slices.Clone(d.Result().Declarations), func(d Declaration) bool { return d.Lines < 3 })
		if len(methods) == 0 || d.Result().Broken {
			continue
		}
		files++
		m := methods[random.IntN(len(methods))]
		line := d.Text().LineOf(m.NameSpan.Start)
		text, offset := method, d.Text().Line(line+m.Lines-1).End
		switch files % 3 {
		case 0: // directly above a method, in its own segment
			text, offset = strings.TrimLeft(method, "\n"), d.Text().LineStart(line)
			d.Edit(source.Replace(offset, offset, "\n"))
		case 1:
			for text = statement; !bytes.ContainsRune(d.Text().Slice(d.Text().Line(line)), '{'); {
				line++
			}
			offset = d.Text().Line(line).End
		}
		own := startOfOwn(d.Result(), offset)
		want := lenses(d.Result(), source.Span{Start: own, End: offset})
		typeKeys(d, offset, text, func(typed int) {
			if keys++; random.IntN(40) == 0 {
				endDebounce(d)
			}
			if diff := cmp.Diff(want, lenses(d.Result(), source.Span{Start: own, End: offset + typed})); diff != "" {
				t.Fatalf("%s, at %s, after %q:\n%s", s.name, m.Name, text[:typed], diff)
			}
		})
	}
	t.Logf("%d keys in %d files", keys, files)
	if files < 500 {
		t.Errorf("only %d files were typed into", files)
	}
}

// With nothing closed until the last line, the profile still follows each line, and no lens goes away again.
func TestTypingAFileFromNothing(t *testing.T) {
	skipIfShort(t)
	for i, s := range dataSet(t, "classroom") {
		if i%100 != 0 || Program(s.text).Broken {
			continue
		}
		d, methods := Open(nil, Options{}), 0
		typeKeys(d, 0, string(s.text), func(typed int) {
			r, line := d.Result(), bytes.TrimSpace(s.text[max(0, typed-2):typed])
			if s.text[typed-1] != '\n' || !bytes.ContainsAny(line, ";{}") {
				return
			}
			if want := Program(s.text[:typed]).CodeLines; r.CodeLines != want || len(r.Declarations) < methods {
				t.Fatalf("%s: %d of %d code lines, and %d declarations after %d, in\n%s",
					s.name, r.CodeLines, want, len(r.Declarations), methods, s.text[max(0, typed-300):typed])
			}
			methods = len(r.Declarations)
			endDebounce(d)
		})
		endDebounce(d)
		if diff := differenceFromFresh(d); diff != "" {
			t.Errorf("%s:\n%s", s.name, diff)
		}
	}
}

func TestAnErrorLeftBehindDoesNotFreezeTheMethod(t *testing.T) {
	text := read(t, "testdata/cases/Gradebook.java")
	for _, left := range []string{"int unfinished = ", "report(1)", "if (seen > 0) {", "report(", `String s = "`, "}"} {
		d := Open(bytes.Clone(text), Options{})
		typeKeys(d, bytes.Index(text, []byte("\n        int seen")), "\n        "+left, func(int) { d.Result() })
		endDebounce(d)
		typeKeys(d, bytes.Index(d.Text().Bytes(), []byte("\n        return passed")), "\n        while (seen > 0) seen--;", func(int) { d.Result() })
		endDebounce(d)
		if r := d.Result(); valueOf(r.Summary, "loops").Count != 4 || len(r.Declarations) != 5 {
			t.Errorf("below %q: %d loops and %d declarations", left, valueOf(r.Summary, "loops").Count, len(r.Declarations))
		}
	}
}

func TestOpeningHalfTypedCode(t *testing.T) {
	skipIfShort(t)
	classroom := slices.Concat(dataSet(t, "classroom"), dataSet(t, "classroom-more"))
	for _, left := range []string{"if (", "if (a) {", "report(a, ", `String s = "x`, "int n = ", "a.", "}", "run(() -> {"} {
		lost, files := 0, 0
		for i, s := range classroom {
			whole := Program(s.text)
			at := bytes.Index(s.text, []byte("\n        return "))
			if i%5 != 0 || whole.Broken || at < 0 {
				continue
			}
			files++
			if r := Open(source.Apply(s.text, source.Replace(at, at, "\n        "+left)), Options{}).Result(); len(r.Declarations) < len(whole.Declarations) {
				lost++
			}
		}
		if lost > 0 {
			t.Errorf("with %q, %d of %d files lose a lens", left, lost, files)
		}
	}
}

func TestOpeningOnSeveralCoresGivesTheFreshResult(t *testing.T) {
	skipIfShort(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	split := 0
	for _, s := range jdkSources(t, "java.base/java/util") {
		if len(s.text) < 50_000 {
			continue
		}
		d := Open(s.text, Options{})
		if diff := differenceFromFresh(d); diff != "" {
			t.Errorf("%s:\n%s", s.name, diff)
		}
		d.Edit(source.Insert(0, "import a.B;\n"))
		if endDebounce(d); differenceFromFresh(d) != "" {
			t.Errorf("%s differs after a reparse", s.name)
		}
		if ParsesInParts(d.Text().Bytes()) {
			split++
		}
	}
	if split < 20 {
		t.Errorf("only %d files were opened in parts", split)
	}
}
