package syntax

import (
	"bytes"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/internal/samples"
	"github.com/traitlens/traitlens/internal/testenv"
)

var jdkFolder = flag.String("jdk", "java.base/java/time", "the folder of the JDK's sources whose trees are compared")

func isSame(a, b *Tree) bool {
	return slices.Equal(a.nodes, b.nodes) && slices.Equal(a.Lines, b.Lines) && slices.Equal(a.Comments, b.Comments) && slices.Equal(a.Errors, b.Errors)
}

// compareWithWhole holds a text's tree to that of one parse by tree-sitter, and reports whether skeletons gave it.
func compareWithWhole(t *testing.T, file samples.File) (assembled, broken bool) {
	t.Helper()
	var w workbench
	text := source.New(file.Text)
	if w.prepare(text) != nil {
		return false, true
	}
	visits, broken, err := parse(w.bytes, nil)
	if err != nil {
		t.Fatal(file.Name, err)
	}
	whole := newTree(text)
	defer whole.Release()
	whole.flatten(w.restore(visits), &w.input)
	for _, parse := range []func(*source.Text) (*Tree, error){Parse, ParseLocally} {
		tree, err := parse(text)
		if err != nil {
			t.Fatal(file.Name, err)
		} else if tree.Broken() != whole.Broken() || !broken && !isSame(tree, whole) && !hasSwitchThenEmptyStatement(whole) {
			i := 2
			for i+1 < min(tree.Len(), whole.Len()) && tree.nodes[i].symbol == whole.nodes[i].symbol {
				i++
			}
			t.Errorf("%s has another tree, with errors at %v and not %v, from line %d:\n%.300s",
				file.Name, tree.Errors, whole.Errors, whole.Node(i).Line()+1, file.Text[whole.Node(i).Start():])
		}
		tree.Release()
	}
	if w.assembles {
		_, err = w.assemble(w.bytes, &w.tokens, 0, nil)
	}
	return w.assembles && !errors.Is(err, errNeedsWhole), broken
}

// The grammar has two trees for `switch (a) {};`. A skeleton always gets the one statement, and a whole text nearly always.
func hasSwitchThenEmptyStatement(tree *Tree) bool {
	for i := range tree.Len() {
		if n := tree.Node(i); n.Kind() == Switch && n.Parent().In(Lists) && n.Next().Kind() == Semicolon {
			return true
		}
	}
	return false
}

func allAssembled(t *testing.T, files []samples.File, err error) {
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if assembled, broken := compareWithWhole(t, file); !assembled && !broken {
			t.Errorf("%s has no error, and was parsed as a whole", file.Name)
		}
	}
}

func TestSkeletonsGiveTheTreesOfRealCode(t *testing.T) {
	t.Run("samples", func(t *testing.T) {
		files, err := samples.Folder(os.DirFS("../testdata"), ".")
		allAssembled(t, files, err)
	})
	t.Run("students", func(t *testing.T) {
		files, err := samples.Folder(os.DirFS(testenv.Data(t)), ".")
		allAssembled(t, files, err)
		files, _, err = samples.PRSOCO(testenv.Data(t, "pr-soco"))
		allAssembled(t, files, err)
	})
	t.Run("JDK", func(t *testing.T) {
		files, err := samples.JDK(testenv.Program(t, "javac"), *jdkFolder)
		if err != nil {
			testenv.Missing(t, "it needs the JDK's src.zip: %v", err)
		}
		allAssembled(t, files, nil)
	})
}

// tricky has every kind of list, items whose ends are hard to tell, and tokens that depend on their neighbours.
var tricky = []string{
	`module a.b { requires c; exports d to e, f; } @A({1, @B({}), 2}) @interface A { int v() default {1}; class B {}; }`,
	`enum E { A { void f() {} }, B(1); E(int i) { this(); } static {} } record R<T>(T t) { R { t = t; } }`,
	`non-sealed interface I { int A = 1; default void f() { do a(); while (b); while (c) do {} while (d); } }`,
	`{ if (a) b(); else if (c) { d(); } else ; try (var e = f()) {} catch (G h) {} finally {} i: { break i; } ++j; }`,
	`if (a) b(); else if (c) {} else if (d) {} ++e; if (f) if (g) h(); else if (i) j(); else k(); else if (l) {}; do if (m) {} else if (n) {} while (o);`,
	`for (;;) l: if (a) {} else if (b) while (c) if (d) {} else if (e) {} else {} else if (f) {} (g).h(); if (i) {} else if (j) {}`,
	`switch (a) { case 1: case 2: b(); { c(); } default: d(); } x = switch (e) { case F f -> { yield 1; } default -> 2; } + 3;`,
	`int[][] a = { {1, -2}, {}, {,}, new M<A, B>().c, x < y, z, }; r = () -> { for (;;) {} }; new A() { int i; }.f();`,
	`a = 1e-5 + 0x1e-5 - -.5 + 1. + 07 + 0.5f + 1_0L + b.c >> d >>> e; List<List<T>> f = (T) g < h > i; é = _;`,
	`s = "a\n\1" + "" + 'c' + '\'' + "\{t}" + """` + "\n" + `x""" /* c */ + // d` + "\n" + `null;`,
}

func TestSkeletonsGiveTheTreeAfterAnyKey(t *testing.T) {
	keys := []string{"", " ", ";", ",", ".", "-", "<", ">", "=", "/", "*", "@", "\"", "\\", "0", "e", "x", "_", "×", "{}", "()", "/**/", "\n", "\x01",
		" else ", " while(a);", " do ", " case 1->a;", " default:", " record ", " instanceof A", " catch(A a){}", " super();"}
	random, assembled := rand.New(rand.NewPCG(1, 2)), 0
	for _, sample := range tricky {
		allAssembled(t, []samples.File{{Name: "a sample", Text: []byte(sample)}}, nil)
		for at := range len(sample) {
			for range 8 {
				text := source.Apply([]byte(sample), source.Replace(at, min(at+random.IntN(2), len(sample)), keys[random.IntN(len(keys))]))
				if did, _ := compareWithWhole(t, samples.File{Name: "an edited sample", Text: text}); did {
					assembled++
				}
			}
		}
	}
	if assembled < 1000 {
		t.Errorf("only %d texts were assembled", assembled)
	}
}

func TestALocalParseKeepsAnErrorInItsStatement(t *testing.T) {
	text := []byte("class A {\n void f() {\n  a();\n  b = = # c;\n  d();\n }\n int e;\n}")
	tree, err := ParseLocally(source.New(text))
	if err != nil || !tree.Broken() {
		t.Fatal("no error was found", err)
	}
	for _, e := range tree.Errors {
		if e.Start < bytes.IndexByte(text, 'b') || e.End > bytes.Index(text, []byte("d()")) {
			t.Errorf("an error spans %q", text[e.Start:e.End])
		}
	}
	if last := tree.NodeFrom(bytes.Index(text, []byte("int"))); last.Kind() != Field {
		t.Errorf("the field is of kind %d", last.Kind())
	}
}
