// Package testrepo builds git repositories for tests.
package testrepo

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

// Author is the name on every commit, which no result may show.
const Author = "Test Committer"

// Repo is a working folder with its repository.
type Repo struct {
	Dir string
	t   testing.TB
}

// New gives a repository with no commits, on the branch main.
func New(t testing.TB, initFlags ...string) Repo {
	testenv.Program(t, "git")
	r := Repo{t.TempDir(), t}
	r.Git(append([]string{"init", "--initial-branch=main"}, initFlags...)...)
	return r
}

// Clone copies the repository through git's transport, so that --depth and --filter hold.
func (r Repo) Clone(flags ...string) Repo {
	clone := Repo{r.t.TempDir(), r.t}
	r.Git("config", "uploadpack.allowFilter", "true")
	r.Git(append(append([]string{"clone"}, flags...), "file://"+filepath.ToSlash(r.Dir), clone.Dir)...)
	return clone
}

// Pack packs the objects so far, as they are in a clone. Later ones are loose.
func (r Repo) Pack() { r.Git("repack", "-ad") }

// Path is a path in the working folder.
func (r Repo) Path(name string) string { return filepath.Join(r.Dir, filepath.FromSlash(name)) }

// Git runs git without the user's configuration, and gives its output.
func (r Repo) Git(args ...string) string {
	r.t.Helper()
	return r.Pipe("", args...)
}

// Pipe is Git with standard input.
func (r Repo) Pipe(input string, args ...string) string {
	r.t.Helper()
	command := exec.Command("git", append([]string{"-c", "user.name=" + Author, "-c", "user.email=committer@example.com"}, args...)...)
	command.Dir, command.Stdin = r.Dir, strings.NewReader(input)
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_NO_LAZY_FETCH=0")
	out, err := command.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

// Write saves files, given as a name and a text each. An empty text removes the file.
func (r Repo) Write(namesAndTexts ...string) {
	r.t.Helper()
	for i := 0; i < len(namesAndTexts); i += 2 {
		path, text := r.Path(namesAndTexts[i]), namesAndTexts[i+1]
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if err == nil && text == "" {
			err = os.Remove(path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(text), 0o644)
		}
		if err != nil {
			r.t.Fatal(err)
		}
	}
}

// Commit writes files as Write does, commits all that has changed, and gives the commit's id.
func (r Repo) Commit(subject string, namesAndTexts ...string) string {
	r.t.Helper()
	r.Write(namesAndTexts...)
	r.Git("add", "--all")
	r.Git("commit", "--allow-empty", "--message", subject)
	return r.Git("rev-parse", "HEAD")
}
