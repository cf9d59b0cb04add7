package cli

import (
	"fmt"
	"strings"
	"testing"
)

func TestLongPlainMethodsLeadTheStepsAndAreListed(t *testing.T) {
	text := "class Menu {\n"
	for i, lines := range []int{61, 270, 60, 70, 80} {
		body := strings.Repeat(fmt.Sprintf("    hall%s;\n", []string{"++", " = 1", " += 2", ".open()", " = door"}[i]), lines-2)
		text += fmt.Sprintf("  void room%d() {\n%s  }\n", i, body)
	}
	t.Chdir(folderOf(t, map[string]string{"Menu.java": text}))
	const first = "Methods of over 60 lines\n  • room1() at line 63 has 270 lines.\n  • room4() at line 463 has 80 lines.\n  • room3() at line 393 has 70 lines.\n"
	for flag, last := range map[string]string{"--all=false": "  and 1 more;", "--all": "  • room0() at line 2 has 61 lines.\n\n"} {
		got := succeeds(t, "analyze", flag, "Menu.java")
		if !strings.Contains(got, "1. Split room1()") || !strings.Contains(got, first+last) {
			t.Errorf("with %s:\n%s", flag, got)
		}
		if listed := strings.Contains(got, "Nothing to observe"); listed != (flag == "--all") {
			t.Errorf("with %s, features with nothing to observe are listed: %v", flag, listed)
		}
	}
}
