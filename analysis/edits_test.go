package analysis_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// javaToken reads text without the parser that the check relies on. A literal that is not closed ends with its line.
var javaToken = regexp.MustCompile(`//[^\r\n]*|(?s:/\*.*?\*/|"""(?:\\.|.)*?""")|"(?:\\.|[^"\r\n])*"?|'(?:\\.|[^'\r\n])*'?|` +
	`[\w$\x{80}-\x{10FFFF}]+|\+\+|--|&&|\|\||->|::|[-+*/%&|^!=<>]=|\S`)

// tokensOf gives the tokens apart from braces, the number of braces left open, and the comments without white space:
// a /* that has just been typed reaches to the next */, while the buffer still takes the members between for code.
func tokensOf(text []byte) (code []string, open int, comments []string) {
	for _, token := range javaToken.FindAllString(string(text), -1) {
		switch {
		case strings.HasPrefix(token, "//"), strings.HasPrefix(token, "/*"):
			comments = append(comments, strings.Join(strings.Fields(token), ""))
		case token == "{":
			open++
		case token == "}":
			open--
		default:
			code = append(code, token)
		}
	}
	return code, open, comments
}

// damageBy says how edits harm a text, if they do. Only a rule for braces may add any, and only one that deletes may lose comments.
func damageBy(text []byte, rule *measure.Rule, edits []source.Edit) string {
	reached := 0
	for _, edit := range edits {
		if edit.Start < reached || edit.End < edit.Start || edit.End > len(text) {
			return fmt.Sprint("the ranges are not forward and apart: ", edits)
		}
		reached = edit.End
	}
	// Reading a whole file for each fix is slow, so this first tries the members round the edits.
	from := max(bytes.LastIndex(text[:edits[0].Start], []byte("}\n\n")), 0)
	edited := source.Apply(text, edits...)
	tail := 0
	if next := bytes.Index(text[reached:], []byte("}\n\n")); next >= 0 {
		tail = len(text) - reached - next
	}
	if damage := damageBetween(text[from:len(text)-tail], edited[from:len(edited)-tail], rule); damage == "" {
		return ""
	}
	return damageBetween(text, edited, rule)
}

func damageBetween(before, after []byte, rule *measure.Rule) string {
	code, open, comments := tokensOf(before)
	newCode, newOpen, newComments := tokensOf(after)
	change := source.Difference(before, after)
	switch addsBraces := rule == nil || rule.ID == "brace-use"; {
	case !slices.Equal(code, newCode) || open != newOpen:
	case !slices.Equal(comments, newComments) && (rule == nil || !rule.Deletes):
	case !addsBraces && !rule.Deletes && bytes.Count(before, []byte("{")) != bytes.Count(after, []byte("{")):
	default:
		return ""
	}
	return fmt.Sprintf("%.300q became %.300q", before[change.Start:change.End], change.Text)
}

var scrambles = []func(line string) string{
	func(line string) string { return strings.TrimLeft(line, " \t") },
	func(line string) string { return "   " + line },
	func(line string) string { return "\t" + line },
	func(line string) string { return strings.Replace(line, " = ", "=", 1) },
	func(line string) string { return strings.Replace(line, ") {", ")\n{", 1) },
	func(line string) string { return strings.Replace(line, ";", "; a(); if (b) c();", 1) },
	func(line string) string { return "// " + line },
	func(line string) string { return strings.TrimRight(line, "\r\n") },
}

func scrambled(text []byte, random *rand.Rand) (out []byte) {
	for line := range strings.Lines(string(text)) {
		if random.IntN(15) == 0 && (strings.HasSuffix(strings.TrimSpace(line), ";") || !strings.ContainsAny(line, "/*") && random.IntN(2) == 0) {
			if changed := scrambles[random.IntN(len(scrambles))](line); !strings.HasPrefix(changed, "// ") || !strings.ContainsAny(line, "{}") {
				line = changed
			}
		}
		out = append(out, line...)
	}
	return out
}

const largestSample = 40_000 // bytes

// someOf gives every nth sample that is not too large, or five times as many with -every-program.
func someOf(samples []sample, n int) (some []sample) {
	if *everyProgram {
		n = max(n/5, 1)
	}
	for i, s := range samples {
		if i%n == 0 && len(s.text) <= largestSample {
			some = append(some, s)
		}
	}
	return some
}

func TestNoEditDamagesCode(t *testing.T) {
	skipIfShort(t)
	corpus, _ := corpusPrograms(t)
	samples := slices.Concat(someOf(dataSet(t, "classroom"), 10), someOf(corpus, 40), someOf(jdkSources(t, "java.base/java/util"), 20))
	random := rand.New(rand.NewPCG(1, 2))
	fixes, declined := 0, 0
	check := func(name string, r *Result) {
		text := r.Text.Bytes()
		for _, f := range r.Findings(FindingOptions{}) {
			edits := r.Fix(f)
			if len(edits) > 0 {
				fixes++
				if damage := damageBy(text, f.Rule, edits); damage != "" {
					t.Errorf("%s:%d: %s: %s", name, r.Text.LineOf(f.Span.Start)+1, f.Rule.Fix, damage)
				}
			} else if f.HasFix() {
				if declined++; !r.Broken {
					t.Errorf("%s:%d: no fix for: %s", name, r.Text.LineOf(f.Span.Start)+1, f.Message)
				}
			}
		}
		if damage := damageBetween(text, r.FixAll(FindingOptions{}), nil); damage != "" {
			t.Errorf("%s: fixing all: %s", name, damage)
		}
	}
	for _, s := range samples {
		d := Open(scrambled(s.text, random), Options{})
		check(s.name+" scrambled", d.Result())
		for range 2 {
			line := d.Text().Line(random.IntN(d.Text().Lines()))
			d.Edit(source.Replace(line.Start+random.IntN(line.End-line.Start+1), line.End, typed[random.IntN(len(typed))]))
			check(s.name+" half typed", d.Result())
			endDebounce(d)
		}
		check(s.name+" after a reparse", d.Result())
	}
	t.Logf("%d files, %d fixes checked, %d declined", len(samples), fixes, declined)
	if fixes < 1000 || declined > fixes/20 {
		t.Error("too few fixes")
	}
}

// nodesOf calls visit on each node of a text that parses.
func nodesOf(t *testing.T, text []byte, visit func(*syntax.Tree, syntax.Node)) {
	tree, err := syntax.Parse(source.New(text))
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Release()
	for i := 2; i < tree.Len() && !tree.Broken(); i++ {
		visit(tree, tree.Node(i))
	}
}

func indentationFindingOn(r *Result, line int) (Finding, bool) {
	for _, f := range r.Findings(FindingOptions{}) {
		if f.Rule.ID == "indentation" && r.Text.LineOf(f.Span.Start) == line {
			return f, true
		}
	}
	return Finding{}, false
}

func TestANestedClassPastedWithoutIndentationIsFixedWhole(t *testing.T) {
	skipIfShort(t)
	fixed := 0
	for _, s := range someOf(jdkSources(t, "java.base/java/util"), 3) {
		nodesOf(t, s.text, func(tree *syntax.Tree, n syntax.Node) {
			if !n.In(syntax.Types) || n.Parent().Kind() != syntax.TypeBody || !n.OpensLine() {
				return
			}
			var paste []source.Edit
			for _, line := range tree.Lines[n.Line() : n.EndLine()+1] {
				paste = append(paste, source.Replace(int(line.Start), int(line.Content), ""))
			}
			pasted := source.Apply(s.text, paste...)
			d := Open(pasted, Options{})
			f, found := indentationFindingOn(d.Result(), n.Line())
			if !found {
				return // the class is so much of its file that no habit is left
			}
			edits := d.Result().Fix(f)
			if len(edits) == 0 || !slices.Equal(edits, Program(pasted).Fix(f)) {
				t.Fatalf("%s:%d: the buffer's %d edits are not those of the whole file", s.name, n.Line()+1, len(edits))
			}
			if damage := damageBy(pasted, f.Rule, edits); damage != "" {
				t.Fatalf("%s:%d: %s", s.name, n.Line()+1, damage)
			}
			after := Program(source.Apply(pasted, edits...))
			for _, f := range after.Findings(FindingOptions{}) {
				if line := after.Text.LineOf(f.Span.Start); f.Rule.ID == "indentation" && n.Line() <= line && line <= n.EndLine() {
					t.Errorf("%s:%d: %s", s.name, line+1, f.Message)
				}
			}
			fixed++
		})
	}
	if t.Logf("%d classes", fixed); fixed < 30 {
		t.Error("too few")
	}
}

func TestTheCheckRefusesWhatCouldHarm(t *testing.T) {
	const text = "class A { void f() { if (a) if (b) c(); else d(); e = f - -g; } }"
	at := func(part string) int { return strings.Index(text, part) }
	for name, edits := range map[string][]source.Edit{
		"a backwards range":    {source.Replace(6, 5, " ")},
		"an overlap":           {source.Replace(5, 6, " "), source.Replace(5, 6, " ")},
		"a range past the end": {source.Replace(len(text), len(text)+1, "")},
		"a lost letter":        {source.Replace(at("void"), at("void")+1, "")},
		"joined tokens":        {source.Replace(at(" -g"), at("-g"), "")},
		"another if's else":    {source.Replace(at(" if (b)"), at("if (b)"), "{"), source.Replace(at(" else"), at("else"), "}")},
	} {
		if err := CheckEdits([]byte(text), edits); !errors.Is(err, ErrUnsafe) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAFixKeepsABraceTooMany(t *testing.T) {
	text := []byte("class A {\n    void f() {\n" + strings.Repeat("        if (a) {\n            b();\n        }\n", 4) +
		"        if (a)\n            b();\n\n            }\n        else {\n            c();\n        }\n    }\n}\n")
	r := Program(text)
	if len(r.Findings(FindingOptions{})) == 0 {
		t.Fatal("no finding")
	}
	if damage := damageBetween(text, r.FixAll(FindingOptions{}), nil); damage != "" {
		t.Error(damage)
	}
}

// Each of these would give from 400 MB to 2 GB.
func TestAnOversizeRewriteIsRefusedBeforeItIsBuilt(t *testing.T) {
	long, margin := strings.Repeat("a", 100_000), strings.Repeat(" ", 100_000)
	inMethod := func(parts ...string) []byte {
		return []byte("class A {\n    void f() {\n" + strings.Repeat("        a();\n", 9) + strings.Join(parts, "") + "\n    }\n}\n")
	}
	many := func(code string) string { return strings.Repeat(code, 4000) }
	refusedEarly := func(name string, refuses func() bool) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		refused := refuses()
		runtime.ReadMemStats(&after)
		if taken := (after.TotalAlloc - before.TotalAlloc) >> 20; !refused || taken > 60 {
			t.Errorf("%s: refused: %v, after taking %d MB", name, refused, taken)
		}
	}
	for _, c := range []struct {
		style string
		text  []byte
	}{
		{"alignment=on", inMethod(long, " = 1;\n", many("b = 2;\n"))},
		{"alignment=on", inMethod(long, "(); // x\n", many("b(); // y\n"))},
		{"brace-placement=next-line", inMethod(margin, many("if (a) { b(); } "))},
		{"brace-use=always", inMethod(margin, "if (a) b(); ", many("else if (a) b(); "))},
		{"indentation=4", inMethod(many("if (a)\nif (a)\nif (a)\nif (a)\n"), "b();")},
	} {
		refusedEarly(c.style, func() bool {
			_, err := restyleAs(c.text, c.style)
			return errors.Is(err, ErrOversize)
		})
	}
	for _, c := range []struct {
		rule string
		text []byte
	}{
		{"multi-statement", inMethod("        b(\n", margin, "() -> { ", many("b(); "), "});")},
		{"indentation", inMethod("        b(\n", margin, "() -> {\nif (a) {\n", many("b(\n1);\n"), "}});", many("\n        a();"), many("\n        a();"), many("\n        a();"))},
	} {
		r := Program(c.text)
		findings := r.Findings(FindingOptions{})
		f := findings[slices.IndexFunc(findings, func(f Finding) bool { return f.Rule.ID == c.rule })]
		refusedEarly(c.rule, func() bool { return r.Fix(f) == nil })
		refusedEarly("all of "+c.rule, func() bool { return bytes.Equal(r.FixAll(FindingOptions{}), c.text) })
	}
}
