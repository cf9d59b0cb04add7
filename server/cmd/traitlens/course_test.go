package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

func TestTheHookJudgesWhatIsStaged(t *testing.T) {
	git, bin, repository := testenv.Program(t, "git"), t.TempDir(), filepath.Join(t.TempDir(), "my work")
	if output, err := exec.Command(testenv.Program(t, "go"), "build", "-o", bin, ".").CombinedOutput(); err != nil {
		t.Fatal(err, string(output))
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	if err := os.CopyFS(filepath.Join(repository, ".git", "hooks"), os.DirFS(testenv.Root("docs", "course"))); err != nil {
		t.Fatal(err)
	}
	t.Chdir(repository)
	expect := func(succeeds bool, says, program string, args ...string) {
		t.Helper()
		if output, err := exec.Command(program, args...).CombinedOutput(); (err == nil) != succeeds || !strings.Contains(string(output), says) {
			t.Fatalf("%v: %v: %s", args, err, output)
		}
	}
	stage := func(path, text string) {
		t.Helper()
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		expect(true, "", git, "add", path)
	}
	commit := []string{"-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--message=Work"}

	expect(true, "", git, "init")
	stage(".traitlens.toml", "[style]\nindentation = 4\n")
	expect(true, "no Java files", git, commit...)
	stage("A.java", "class A {\n  int a;\n}\n")
	expect(false, "A.java:2:3: indentation", git, commit...)
	expect(true, "Fixed 1 file", "traitlens", "check", "--fix")
	expect(false, "A.java:2:3: indentation", git, commit...) // the fix is not staged
	expect(true, "No findings", git, append(commit, "--all")...)
}

func TestTheWorkflowPassesActionlint(t *testing.T) {
	if output, err := exec.Command(testenv.Program(t, "actionlint"), testenv.Root("docs", "course", "style.yml")).CombinedOutput(); err != nil {
		t.Error(err, string(output))
	}
}
