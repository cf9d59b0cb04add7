package profile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// stepsOf gives the kind and the place of each step for some classes, which are named A, B and so on.
func stepsOf(disabled []string, bodies ...string) string {
	var files []profile.Measured
	for i, body := range bodies {
		name := string(rune('A' + i))
		text := "/** One of the classes. */\npublic class " + name + " {\n" + body + "}\n"
		files = append(files, profile.Measured{
			Path: name, Result: analysis.File([]byte(text), analysis.Options{}), Options: analysis.FindingOptions{Disabled: disabled},
		})
	}
	var steps []string
	for _, s := range embedded().Review(files).Advice().Steps {
		steps = append(steps, fmt.Sprintf("%s %s:%d", s.Kind, s.Path, s.Line))
	}
	return strings.Join(steps, ", ")
}

func method(name string, statements int) string {
	return "    void " + name + "() {\n" + strings.Repeat("        step();\n", statements) + "    }\n"
}

func TestNextSteps(t *testing.T) {
	loop := "    void turn() {\n        while (alive) {\n" + strings.Repeat("            step();\n", 20) + "        }\n    }\n"
	untidy := method("tidy", 20) + "    void untidy() {\n        start();\n" + strings.Repeat("           step();\n        stop();\n", 3) + "    }\n"
	stale := "    /** @param gone is no more */\n    void stop() { }\n"
	undocumented := ""
	for i := range 12 {
		undocumented += fmt.Sprintf("    public void run%d() { }\n", i)
	}
	for _, c := range []struct {
		name     string
		disabled []string
		bodies   []string
		want     string
	}{
		{"good code", nil, []string{method("short", 20), loop}, ""},
		{"the longest of two", nil, []string{method("first", 70), method("second", 270)}, "hard-method B:3"},
		{"three at most, the largest first", nil, []string{untidy + stale + loop, loop, method("all", 270)}, "hard-method C:3, duplication B:3, stale-comments A:34"},
		{"copies outweigh a long method", nil, []string{loop, loop, loop, loop, method("all", 62)}, "duplication B:3, hard-method E:3"},
		{"layout findings", nil, []string{untidy}, "layout A:27"},
		{"a finding in much code", nil, []string{strings.Repeat(method("tidy", 25), 40) + untidy}, ""},
		{"no habit of documenting", nil, []string{"    public void one() { }\n", undocumented}, "missing-docs B:3"},
		{"rules that are switched off", []string{"doc-missing", "duplication"}, []string{loop, loop + undocumented}, ""},
	} {
		if got := stepsOf(c.disabled, c.bodies...); got != c.want {
			t.Errorf("%s: %q, want %q", c.name, got, c.want)
		}
	}
}
