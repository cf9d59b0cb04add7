package syntax

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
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
			for _, v := range walk(tree.RootNode(), nil) {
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
