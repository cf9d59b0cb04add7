package methods_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/internal/samples"
	"github.com/traitlens/traitlens/internal/testenv"
)

func TestCognitiveComplexity(t *testing.T) {
	for body, want := range map[string]int{
		"go();": 0,
		"if (a) go(); else if (b) go(); else go();":        3,
		"for (;;) { while (a) { if (b) go(); } }":          6,
		"for (;;) if (a) go(); else { if (b) go(); }":      7,
		"if (a) if (b) go();":                              3,
		"x = a && b && c;":                                 1,
		"x = a && b || c && d;":                            3,
		"x = a && (b && c) && !(d && e);":                  2,
		"x = a || b && c;":                                 2,
		"go(a && b, c && d);":                              2,
		"x = a ? b ? 1 : 2 : 3;":                           3,
		"try { go(); } catch (E e) { if (a) go(); }":       3,
		"switch (x) { case 1: case 2: if (a) break; }":     3,
		"x = switch (x) { case 1 -> 2; default -> 3; };":   1,
		"out: for (;;) { continue out; }":                  2,
		"go(() -> { if (a) go(); });":                      2,
		"go(new R() { void go() { if (a) stop(); } });":    2,
		"run(n - 1); this.run(n); other.run(n); run(1,2);": 2,
		"run();": 0,
	} {
		if got := analysis.Program([]byte("class C { void run(int n) { " + body + " } }")).Declarations[1].Cognitive; got != want {
			t.Errorf("%s has %d, want %d", body, got, want)
		}
	}
}

const everyMethodRuleset = `<ruleset name="cognitive" xmlns="http://pmd.sourceforge.net/ruleset/2.0.0"><description>all</description>
<rule ref="category/java/design.xml/CognitiveComplexity"><properties><property name="reportLevel" value="1"/></properties></rule></ruleset>`

// PMD differs from Campbell's definition in a few forms, which docs/accuracy.md lists, and it can tell overloads apart.
func TestCognitiveComplexityAgreesWithPMD(t *testing.T) {
	const leastAgreement = 0.95
	pmd, dir := testenv.Program(t, "pmd"), testenv.Data(t, "classroom", "submissions")
	files, err := samples.Folder(os.DirFS(dir), ".")
	if err != nil {
		t.Fatal(err)
	}
	theirs, methods, same := cognitiveByPMD(t, pmd, dir), 0, 0
	for _, file := range files {
		result := analysis.Program(file.Text)
		for _, d := range result.Declarations {
			place := fmt.Sprint(filepath.Join(dir, file.Name), ":", result.Text.LineOf(d.NameSpan.Start)+1)
			if result.Broken || d.Cognitive == 0 && theirs[place] == 0 {
				continue
			}
			if methods++; d.Cognitive == theirs[place] {
				same++
			} else {
				t.Logf("%s: %d, and PMD has %d", place, d.Cognitive, theirs[place])
			}
		}
	}
	t.Logf("%d of %d methods that branch agree", same, methods)
	if methods < 1000 || float64(same) < leastAgreement*float64(methods) {
		t.Fail()
	}
}

// cognitiveByPMD gives the figures by path and line.
func cognitiveByPMD(t *testing.T, pmd, dir string) map[string]int {
	ruleset := filepath.Join(t.TempDir(), "ruleset.xml")
	if err := os.WriteFile(ruleset, []byte(everyMethodRuleset), 0o600); err != nil {
		t.Fatal(err)
	}
	report, err := exec.CommandContext(t.Context(), pmd, "check", "--dir", dir, "--rulesets", ruleset, "--format", "csv",
		"--no-cache", "--no-progress", "--no-fail-on-violation", "--no-fail-on-error").Output()
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(report))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	const path, line, message = 2, 4, 5
	figures, figure := map[string]int{}, regexp.MustCompile(`complexity of (\d+)`)
	for _, row := range rows[1:] {
		figures[row[path]+":"+row[line]], _ = strconv.Atoi(figure.FindStringSubmatch(row[message])[1])
	}
	return figures
}
