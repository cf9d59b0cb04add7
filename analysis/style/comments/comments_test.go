package comments_test

import (
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/style/comments"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func TestFixtures(t *testing.T) { styletest.Run(t, comments.Topic) }

func commentedLines(r *analysis.Result) int {
	return r.Values[style.Catalogue.Feature("commented-code").Index].Count
}

func inMethod(body string) []byte {
	return []byte("class A {\nint size;\n\nvoid run() {\n" + body + "\n}\n}\n")
}

func TestProseThatParsesIsNotCode(t *testing.T) {
	texts := [][]byte{
		[]byte("class A { native void f() /*-{\n$wnd.alert(1);\n}-*/; }"),
		[]byte("class A { native void f() /*-[\nreturn 1;\n]-*/; }"),
		[]byte("class A { native int f(int a); /*\nreturn a + 1;\n*/\n}"),
		[]byte("class A { int mask = 0x3FF; // bits(0, 9);\n}"),
		[]byte("class A {\nvoid f() {\n} // f();\nvoid g() {\n} // void g();\n} // class A {"),
	}
	for _, body := range []string{
		"// Print result;", "// Imprimir resultado;", "// PRINT RESULT;", "/* Print maxValue; */", "a(); // Increment i;",
		"// Swap a, b;", "// Let n = 5;", "// Reset count = 0;", "// Set next = head;", "// so x = y;", "// Update total = total + 1;",
		"// Call reset();", "// O(n);", "// return early;", "// throw exception;", "// double check;", "// import data;",
		"// {{{", "// }}}", "//@ assert size > 0;", "/*@ ghost int i = 0; @*/", "// Example: for (int i : all) use(i);",

		"// Call it like this:\n// A a = new A();\n// a.run();",
		"// Usage\n//\n// a.run();",
		"// Modo de uso:\n// a.run();",
		"// For example, to start it\n// from a test\n// a.run();",
		"// Usage: a.run();\n//        a.stop();",
		"// This is the same as\n// size = size + 1;",
		"// Callers start the thing themselves.\n//     a.run();",
		"/*\n * Example:\n *   if (a) {\n *     ...\n *   }\n *   a.run();\n */",
		"// It gives {\n// one key each\n// }",
		"/* <pre>\na.run();\n</pre> */",

		"if (a) {\n} // if (a) {", "if (a) {\n} else {\n} // else {", "try {\n} catch (E e) {\n} // catch (E e) {",
		"while (a) {\n} // while (a);", "for (int i = 0; i < n; i++) {\n} /* for (int i = 0; i < n; i++); */",
		"for (;;) {\n} // end loop() {", "do {\n} while (a); // do {", "use(() -> {\n}); // use(() -> {",
	} {
		texts = append(texts, inMethod(body))
	}
	for _, text := range texts {
		if r := analysis.Program(text); r.Broken || commentedLines(r) != 0 {
			t.Errorf("broken: %v, and %d lines of code in the comments of\n%s", r.Broken, commentedLines(r), text)
		}
	}
}

func TestDisabledCodeIsFound(t *testing.T) {
	for body, want := range map[string]int{
		"// int count;": 1, "// String name;": 1, "// TreeNode root;": 1, "// List<A> all;": 1, "// private Node next;": 1,
		"// Node next = head;": 1, "// Set seen = new HashSet();": 1, "// nodo n = new nodo();": 1, "// return size;": 1,
		"// throw e;": 1, "// import java.util.List;": 1, "// }": 1, "// example.run();": 1, "a(); // b();": 1,
		"if (a) {\n} // else {": 1, "if (a) {\n} // print(size);": 1, "// outer: for (;;) {": 1,

		"// Print result;\n// print(result);":             1,
		"// Wake it up\n// a.wake();":                     1,
		"// Old version:\n// a.run();":                    1,
		"// a.run();\n// Usage:\n// b.run();":             1,
		"// class Node {\n//     Node next;\n// }":        3,
		"// if (a) {\n// // for example:\n// b();\n// }":  4,
		"// case 1:\n// a();\n// default:\n//     b();":   4,
		"/* print the whole grid\n    print(grid);\n  */": 1,
	} {
		if got := commentedLines(analysis.Program(inMethod(body))); got != want {
			t.Errorf("%d lines of code, want %d, in\n%s", got, want, body)
		}
	}
}
