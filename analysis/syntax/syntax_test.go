package syntax

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/java"

	"github.com/traitlens/traitlens/analysis/source"
)

// The C in walk.go declares tree-sitter's structs again, so a new version of the binding must not change them.
func TestLayoutsMatchTheBinding(t *testing.T) {
	node := reflect.TypeFor[sitter.Node]().Field(0)
	cursor, _ := reflect.TypeFor[sitter.TreeCursor]().FieldByName("c")
	if node.Offset != 0 || node.Type.Size() != sizeOfCNode || cursor.Type.Elem().Size() != sizeOfCCursor || unsafe.Sizeof(visit{}) != sizeOfCVisit {
		t.Error("a struct has changed its size")
	}
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/smacker/go-tree-sitter").Output()
	if err != nil {
		t.Fatal(err)
	}
	header, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "api.h"))
	if err != nil {
		t.Fatal(err)
	}
	edit := regexp.MustCompile(`\s+`).ReplaceAllString("uint32_t start_byte; uint32_t old_end_byte; uint32_t new_end_byte; "+
		"TSPoint start_point; TSPoint old_end_point; TSPoint new_end_point; } TSInputEdit", `\s+`)
	if !regexp.MustCompile(edit).Match(header) || unsafe.Sizeof(sitter.EditInput{}) != 36 {
		t.Error("an edit has changed its layout")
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
		if got := string(source.Apply(text, mend(text, surveyOf(text).openBraces).edits...)); got != before+want+after {
			t.Errorf("%q gives %q", typed, got)
		}
		tree, _ := Parse(source.New(text))
		if last := tree.Root().Last(); !tree.Broken() || string(last.Text()) != "void g() {\n}" {
			t.Errorf("after %q, the last member is %q", typed, last.Text())
		}
	}
}
