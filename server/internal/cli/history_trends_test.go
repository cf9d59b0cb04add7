package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testrepo"
)

func TestHistorySaysWhereTrendsStart(t *testing.T) {
	t.Chdir(folderOf(t, map[string]string{"a/A.java": "class A { }", "b/A.java": counter("A", 3), "c/A.java": counter("A", 0)}))
	expectPhrases(t, unwrapped(t, "history", "a", "b", "c"), "Trends start at b, as there was too little code before.")
	if text := unwrapped(t, "history", "b", "c"); strings.Contains(text, "Trends start") {
		t.Errorf("they start at the first point: %s", text)
	}
}

func TestHistoryAsksWhetherALargeFirstCommitWasHandedOut(t *testing.T) {
	fields := func(name, format string, n int) string {
		text := "class " + name + " {\n"
		for i := range n {
			text += fmt.Sprintf(format, i)
		}
		return text + "}\n"
	}
	handedOut, own := fields("A", "    int tidyName%d;\n", 200), fields("B", "    // int old%d = 0;\n    int kept;\n", 20)
	r := testrepo.New(t)
	r.Commit("start", "A.java", handedOut)
	r.Commit("mine", "B.java", own)
	expectPhrases(t, unwrapped(t, "history", r.Dir), "What got worse", "The first commit already has 202 code lines")
	if text := unwrapped(t, "history", "--starter", folderOf(t, map[string]string{"C.java": "class C {}"}), r.Dir); strings.Contains(text, "handed out") {
		t.Errorf("starter code is named already:\n%s", text)
	}
}
