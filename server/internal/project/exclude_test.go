package project

import (
	"path/filepath"
	"testing"
)

func TestExcludeReadsPatternsAsGitDoes(t *testing.T) {
	for _, c := range []struct {
		pattern, path string
		want          bool
	}{
		{"lib", "src/lib/A.java", true}, {"lib/", "lib/a/A.java", true}, {"lib", "library/A.java", false},
		{"/lib", "src/lib/A.java", false}, {"./lib", "lib/A.java", true}, {`src\lib`, "src/lib/A.java", true},
		{"src/*.java", "src/a/A.java", false}, {"src/**/*.java", "src/a/A.java", true}, {"*.java", "../A.java", false},
	} {
		config, err := settingsFrom(t, []byte("exclude = ['"+c.pattern+"']"))
		if err != nil {
			t.Fatal(err)
		}
		if got := config.Excludes(filepath.Join(filepath.Dir(config.Path), c.path)); got != c.want {
			t.Errorf("%s on %s: got %v", c.pattern, c.path, got)
		}
	}
}
