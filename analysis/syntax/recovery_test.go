package syntax

import (
	"testing"

	"github.com/traitlens/traitlens/analysis/source"
)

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

func TestRepairs(t *testing.T) {
	for typed, want := range map[string]string{
		"if (f(a[":                          "if (f(a[]));",
		"if (a) { b(":                       "if (a) { b();;}",
		"if (a) {\n        b();":            "if (a) {\n        b();}",
		"if (a(b) { c(); }":                 "if (a(b)) { c(); }",
		"a(b(1, 2;":                         "a(b(1, 2));",
		"run(() -> {":                       "run(() -> {});",
		"int[] a = {1, 2":                   "int[] a = {1, 2};",
		"try {":                             "try {}finally{}",
		"try {\n        go();\n    stop();": "try {\n        go();}finally{}\n    stop();",
		"go(); }":                           "go();  ",
		"switch (a) {":                      "switch (a) {}",
		`f("a (`:                            `f("a ( ");`,
		"g( // (":                           "g(); // (",
		"/* open {\n     * more":            "/* open {\n     * more */",
		"too(many));":                       "too(many) ;",
		"}":                                 " ",
	} {
		const before, after = "void f() {\n    ", "\n    h();\n}\nvoid g() {\n}"
		text := []byte(before + typed + after)
		if got := string(source.Apply(text, repairsOf(text, surveyOf(text, nil).openBraces)...)); got != before+want+after {
			t.Errorf("%q gives %q", typed, got)
		}
		tree, _ := Parse(source.New(text))
		if last := tree.Root().Last(); !tree.Broken() || string(last.Text()) != "void g() {\n}" {
			t.Errorf("after %q, the last member is %q", typed, last.Text())
		}
	}
}
