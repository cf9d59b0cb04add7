package syntax

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/java"

	"github.com/traitlens/traitlens/analysis/source"
)

// walk.go reads tree-sitter's memory, so a new version of the binding must not change what it finds there.
func TestTheWalkIsTheBindingsWalk(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/*/*.java")
	if len(paths) < 10 {
		t.Fatal("the samples are missing")
	}
	language, random := java.GetLanguage(), rand.New(rand.NewPCG(1, 2))
	describe := func(symbol sitter.Symbol, start, end, depth int) string {
		return fmt.Sprintln(language.SymbolName(symbol), start, end, depth)
	}
	var theirs func(n *sitter.Node, depth int) string
	theirs = func(n *sitter.Node, depth int) string {
		listing := describe(n.Symbol(), int(n.StartByte()), int(n.EndByte()), depth)
		for i := range int(n.ChildCount()) {
			listing += theirs(n.Child(i), depth+1)
		}
		return listing
	}
	parser := sitter.NewParser()
	parser.SetLanguage(language)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for range 6 { // more broken each time, and with white space too long for a short token
			tree, _ := parser.ParseCtx(context.Background(), nil, text)
			var ours strings.Builder
			for _, v := range walk(tree, nil) {
				ours.WriteString(describe(sitter.Symbol(v.symbol), int(v.start), int(v.end), int(v.depth)))
			}
			if diff := cmp.Diff(theirs(tree.RootNode(), 0), ours.String()); diff != "" {
				t.Fatalf("%s:\n%s", text, diff)
			}
			at := random.IntN(len(text) - 3)
			text = source.Apply(text, source.Replace(at, at+3, []string{"(", "#", "/**/ record ", strings.Repeat(" ", 300)}[random.IntN(4)]))
		}
	}
}

func TestEveryKindIsInTheGrammar(t *testing.T) {
	language, symbols := java.GetLanguage(), map[string]bool{}
	for symbol := range language.SymbolCount() {
		symbols[language.SymbolName(sitter.Symbol(symbol))] = true
	}
	for kind := Root; kind < Kinds; kind++ {
		for _, name := range strings.Split(symbolNames[kind], " ") {
			if !symbols[name] {
				t.Errorf("kind %d has the unknown symbol %q", kind, name)
			}
		}
	}
}

func TestTheFlatTreeIsTheBindingsTree(t *testing.T) {
	text := []byte("class A {\n  // c\n  int f(int[] a) { return /* d */ a[0] + \"x\\n\".length(); }\n}\n")
	var theirs func(*sitter.Node) string
	theirs = func(n *sitter.Node) (children string) {
		for i := 0; i < int(n.ChildCount()) && n.Type() != "string_literal"; i++ {
			if child := n.Child(i); !child.IsExtra() {
				children += fmt.Sprint("(", child.Symbol(), child.StartByte(), child.EndByte(), child.StartPoint().Row, theirs(child), ")")
			}
		}
		return children
	}
	var ours func(Node) string
	ours = func(n Node) (children string) {
		for child := range n.Children() {
			children += fmt.Sprint("(", child.Symbol(), child.Start(), child.End(), child.Line(), ours(child), ")")
		}
		return children
	}
	root, _ := sitter.ParseCtx(context.Background(), text, java.GetLanguage())
	tree, _ := Parse(source.New(text))
	if got, want := ours(tree.Root()), theirs(root); got != want || len(tree.Comments) != 2 {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestALongInsertionIntoAShortTokenKeepsOffsets(t *testing.T) {
	var parser Reparser
	defer parser.Close()
	for _, name := range []string{"a", "a" + strings.Repeat("b", 600) + "a"} {
		text := source.New([]byte("class A {\n int " + name + ";\n void f() { g(); }\n void h() { i(); }\n}"))
		reparsed, _ := parser.Parse(text)
		if fresh, _ := Parse(text); !reflect.DeepEqual(reparsed.nodes, fresh.nodes) {
			t.Errorf("reparsed\n%v\nfresh\n%v", reparsed.nodes, fresh.nodes)
		}
	}
}

// In each class the line with `typed` is at fault, and not the brace that is only misindented.
func TestRecoveryKeepsTheMembersOfAMisindentedClass(t *testing.T) {
	for _, members := range []string{
		"    public void f() {\n        if (a) {\n      }\n    }\n    public void g() {\n        if (typed) {\n    }",
		"    public void f() {\n      }\n    public void g() {\n        typed(); }\n    }",
		"    public void f() {\n    }\n    public void g() {\n        if (typed) {\n        }",
	} {
		tree, _ := Parse(source.New([]byte("class A {\n" + members + "\n    public void h() {\n    }\n}\n")))
		methods := 0
		for member := range tree.Root().First().Child(TypeBody).Children() {
			if member.Kind() == Method {
				methods++
			}
		}
		if methods != 3 || tree.Text.LineOf(tree.Errors[0].Start) < 4 {
			t.Errorf("%d methods, and errors at %v, in\n%s", methods, tree.Errors, members)
		}
	}
}

func TestMend(t *testing.T) {
	for typed, want := range map[string]string{
		"if (f(a[":               "if (f(a[]));",
		"if (a) { b(":            "if (a) { b();;}",
		"if (a) {\n        b();": "if (a) {\n        b();}",
		"if (a(b) { c(); }":      "if (a(b)) { c(); }",
		"a(b(1, 2;":              "a(b(1, 2));",
		"run(() -> {":            "run(() -> {});",
		"int[] a = {1, 2":        "int[] a = {1, 2};",
		"try {":                  "try {}finally{}",
		"switch (a) {":           "switch (a) {}",
		`f("a (`:                 `f("a ( ");`,
		"g( // (":                "g(); // (",
		"/* open {\n     * more": "/* open {\n     * more */",
		"too(many));":            "too(many) ;",
		"}":                      " ",
	} {
		const before, after = "void f() {\n    ", "\n    h();\n}\nvoid g() {\n}"
		text := []byte(before + typed + after)
		if got := string(source.Apply(text, mend(text, surveyOf(text).openBraces)...)); got != before+want+after {
			t.Errorf("%q gives %q", typed, got)
		}
		tree, _ := Parse(source.New(text))
		if last := tree.Root().Last(); !tree.Broken() || string(last.Text()) != "void g() {\n}" {
			t.Errorf("after %q, the last member is %q", typed, last.Text())
		}
	}
}
