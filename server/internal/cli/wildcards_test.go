package cli

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestWildcardsExpandAsWindowsUsersExpect(t *testing.T) {
	t.Chdir(folderOf(t, map[string]string{
		"A.java": "", "LOUD.JAVA": "", "._A.java": "", "notes.txt": "",
		"hw[1]/B.java": "", "hw{2}/C.java": "", "hw{2}/deep/D.java": "",
	}))
	for args, want := range map[string]string{
		"analyze *.java --all": "analyze A.java LOUD.JAVA --all",
		"?.java":               "A.java",
		"hw[1]/*.java":         "hw[1]/B.java",
		"hw{2}/**/*.java":      "hw{2}/C.java hw{2}/deep/D.java",
		"h*/deep/*":            "hw{2}/deep/D.java",
		"*{2}":                 "hw{2}",
		"hw*/":                 "hw[1] hw{2}",
		"*.py --out=* - hw[1]": "*.py --out=* - hw[1]",
	} {
		if got := filepath.ToSlash(strings.Join(expandWildcards(strings.Fields(args)), " ")); got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
}
