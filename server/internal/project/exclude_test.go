package project

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/traitlens/traitlens/internal/testenv"
	_ "github.com/traitlens/traitlens/internal/testenv/seeded"
)

func TestExcludeAlsoTakesWhatUsersType(t *testing.T) {
	for _, c := range []struct {
		pattern, path string
		want          bool
	}{
		{"./lib", "lib/A.java", true}, {"./lib", "src/lib/A.java", false}, {" lib ", "lib/A.java", true},
		{`src\lib\`, "src/lib/A.java", true}, {`src\*.java`, "src/A.java", true}, {`src\*\`, "src/A.java", false},
		{"{lib,gen}/", "src/gen/A.java", true}, {"*.java", "../A.java", false},
		{"Pr\u00e1ctica", "Pra\u0301ctica/A.java", true}, {"Pra\u0301ctica", "Pr\u00e1ctica/A.java", true},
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

func TestExcludeAgreesWithGit(t *testing.T) {
	git := testenv.Program(t, "git")
	folders := []string{"", "src/", "lib/", "Lib/", "hw[1]/", "my work/", "A.java/", "a1/"}
	var archive strings.Builder
	var files []string
	for _, outer := range folders {
		for _, inner := range folders[:4] {
			for _, name := range []string{"D.java", "ATest.java", "src.java", "!x.java"} {
				if path := outer + inner + name; !slices.Contains(files, path) {
					files = append(files, path)
					fmt.Fprintf(&archive, "-- %s --\n", path)
				}
			}
		}
	}
	dir := unpack(t, archive.String())
	run := func(args ...string) ([]byte, error) {
		cmd := exec.Command(git, append([]string{"-c", "core.ignoreCase=false", "-c", "core.excludesFile="}, args...)...)
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(strings.Join(files, "\x00"))
		cmd.Env = []string{"GIT_CONFIG_NOSYSTEM=1"} // under a hook, GIT_DIR would name another repository
		return cmd.Output()
	}
	if _, err := run("init", "--quiet"); err != nil {
		t.Fatal(err)
	}

	// No ** follows plain letters: git may read l**/* as l/**/*, against its manual.
	name := rapid.SampledFrom([]string{
		"*", "*", "**", "**", "***", "src", "src", "lib", "s*", "*b", "?i**", "**b", "???", "?ib", "[Ll]ib", "[!l]*", "[^a-z]*", "*[[:digit:]]",
		"[[:upper:]]*", "src[!.]lib", "src?lib", "hw[1]", `hw\[1\]`, "my work", `my\ work`, "*.java", "D.java", "A.java", "*Test.java", `\!x.java`,
	})
	slash := rapid.SampledFrom([]string{"", "", "/"})
	line := rapid.Custom(func(t *rapid.T) string {
		return slash.Draw(t, "start") + strings.Join(rapid.SliceOfN(name, 1, 3).Draw(t, "names"), "/") + slash.Draw(t, "end")
	})
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(line, 1, 2).Draw(t, "patterns")
		if err := errors.Join(
			os.WriteFile(filepath.Join(dir, ".gitignore"), []byte(strings.Join(lines, "\n")), 0o600),
			os.WriteFile(filepath.Join(dir, ConfigName), []byte("exclude = ['"+strings.Join(lines, "', '")+"']"), 0o600),
		); err != nil {
			t.Fatal(err)
		}
		said, err := run("check-ignore", "--stdin", "-z")
		if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) { // 1: none is ignored
			t.Fatal(err)
		}
		found, err := Finder{}.Find(t.Context(), dir)
		if err != nil {
			t.Fatal(err)
		}
		config, _ := FindConfig(dir)
		ignored, walked := strings.Split(string(said), "\x00"), namesOf(dir, found)
		for _, file := range files {
			want := slices.Contains(ignored, file)
			if config.Excludes(filepath.Join(dir, file)) != want || slices.Contains(walked, file) == want {
				t.Fatalf("%q: git says that %s is ignored: %v", lines, file, want)
			}
		}
	})
}
