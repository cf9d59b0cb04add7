package cli

import (
	"strings"
	"testing"
)

func TestHistorySaysWhereTrendsStart(t *testing.T) {
	t.Chdir(folderOf(t, map[string]string{"a/A.java": "class A { }", "b/A.java": counter("A", 3), "c/A.java": counter("A", 0)}))
	expectPhrases(t, unwrapped(t, "history", "a", "b", "c"), "Trends start at b,")
	if text := unwrapped(t, "history", "b", "c"); strings.Contains(text, "Trends start") {
		t.Errorf("they start at the first point: %s", text)
	}
}
