package git_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/traitlens/traitlens/internal/testrepo"
	"github.com/traitlens/traitlens/server/internal/project/git"
)

// readAll gives each commit of a folder's log as "subject: name=text …".
func readAll(t *testing.T, dir string) (commits []string, err error) {
	r, err := git.Open(t.Context(), dir)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	log, _, err := r.Log(t.Context(), "", 100)
	var tree *git.Tree
	for _, c := range log {
		tree = r.Tree(c, tree)
		commit := c.Subject + ":"
		_ = fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, _ error) error {
			if text, err := fs.ReadFile(tree, name); err == nil {
				commit += " " + name + "=" + string(text)
			}
			return nil
		})
		commits = append(commits, commit)
	}
	return commits, errors.Join(err, r.Err())
}

func wantLog(t *testing.T, dir string, want ...string) {
	t.Helper()
	got, err := readAll(t, dir)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%s: %v\n%s", dir, err, diff)
	}
}

func TestAwkwardHistories(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		r := testrepo.New(t, "--object-format="+format)
		r.Commit("no Java", "notes", "n")
		r.Commit("one", "é [x]/a/A.JAVA", "1", "B.java", "b", "notes", "")
		r.Git("checkout", "-b", "side")
		r.Commit("on a branch", "é [x]/a/A.JAVA", "2")
		r.Git("checkout", "main")
		r.Commit("elsewhere", "B.java", "")
		r.Git("merge", "--message", "merge", "side")
		r.Commit("rename", "é [x]/a/A.JAVA", "", "é [x]/a.java", "2")
		inFolder := []string{"one: a/A.JAVA=1", "merge: a/A.JAVA=2", "rename: a.java=2"}
		wantLog(t, r.Path("é [x]"), inFolder...)
		whole := []string{"one: B.java=b é [x]/a/A.JAVA=1", "elsewhere: é [x]/a/A.JAVA=1", "merge: é [x]/a/A.JAVA=2", "rename: é [x]/a.java=2"}
		wantLog(t, r.Dir, whole...)
		wantLog(t, r.Clone("--bare").Dir, whole...)
		wantLog(t, r.Clone("--depth=1").Dir, whole[3])
		worktree := filepath.Join(t.TempDir(), "worktree")
		r.Git("worktree", "add", "--detach", worktree, "HEAD~1")
		wantLog(t, worktree, whole[:3]...)
		r.Pack()
		wantLog(t, r.Path("é [x]"), inFolder...)
	}
}

func TestAHooksEnvironmentIsIgnored(t *testing.T) {
	r, other := testrepo.New(t), testrepo.New(t)
	r.Commit("one", "A.java", "1")
	t.Setenv("GIT_DIR", other.Path(".git"))
	t.Setenv("GIT_LITERAL_PATHSPECS", "1")
	wantLog(t, r.Dir, "one: A.java=1")
}

func TestNoHistory(t *testing.T) {
	empty, plain := testrepo.New(t), t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(plain))
	for dir, want := range map[string]error{empty.Dir: git.ErrNoCommits, plain: git.ErrNoRepository} {
		if _, err := git.Open(t.Context(), dir); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	t.Setenv("PATH", plain)
	if _, err := git.Open(t.Context(), empty.Dir); !errors.Is(err, git.ErrNoGit) {
		t.Errorf("without git: %v", err)
	}
}

func TestResolve(t *testing.T) {
	r := testrepo.New(t)
	first := r.Commit("first words", "A.java", "1")
	r.Git("tag", "--annotate", "--message", "tag", "v1")
	r.Commit("second", "A.java", "2")
	repository, err := git.Open(t.Context(), r.Dir)
	if err != nil {
		t.Fatal(err)
	}
	defer repository.Close()
	for _, revision := range []string{"HEAD~1", "main^", "v1", first[:8], ":/first"} {
		if c, err := repository.Resolve(t.Context(), revision); c.ID != first || c.Subject != "first words" || c.Date.IsZero() {
			t.Errorf("%s: %+v, %v", revision, c, err)
		}
	}
	for _, revision := range []string{"HEAD~2", "nothing", "--all", "v1..main", "^main", "HEAD:A.java", "HEAD^{tree}", ""} {
		if _, err := repository.Resolve(t.Context(), revision); !errors.Is(err, git.ErrNoRevision) {
			t.Errorf("%q: %v", revision, err)
		}
	}
}

func TestALongLogIsSampledEvenly(t *testing.T) {
	const total = 41
	r := testrepo.New(t)
	var stream strings.Builder
	for i := range total {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter t <t@example.com> %d +0000\ndata 2\n%02[1]d\nM 644 inline A.java\ndata 2\n%02[1]d\n", i)
	}
	r.Pipe(stream.String(), "fast-import")
	repository, err := git.Open(t.Context(), r.Dir)
	if err != nil {
		t.Fatal(err)
	}
	defer repository.Close()
	for _, most := range []int{4, 7, 10, 11, 20, 40, 41} {
		commits, counted, err := repository.Log(t.Context(), "", most)
		var gaps []int64
		for i := 1; i < len(commits); i++ {
			gaps = append(gaps, commits[i].Date.Unix()-commits[i-1].Date.Unix())
		}
		if err != nil || counted != total || len(commits) > most || len(commits) <= most/2 || most == total && len(commits) != total ||
			commits[0].Subject != "00" || commits[len(commits)-1].Subject != "40" || slices.Min(gaps[1:]) != slices.Max(gaps[1:]) {
			t.Errorf("at most %d: %d of %d with gaps %v, %v", most, len(commits), counted, gaps, err)
		}
	}
}

// stamps describes every file and folder below one, so that any write shows.
func stamps(t *testing.T, dir string) map[string]string {
	found := map[string]string{}
	err := filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			found[path] = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// nameAProgram makes a repository name a script wherever git takes one. The script only notes that it ran.
func nameAProgram(t *testing.T, r testrepo.Repo) (script string, ran func() bool) {
	script = filepath.Join(t.TempDir(), "marker")
	names := []string{script}
	for _, hook := range []string{"post-checkout", "post-index-change", "reference-transaction", "pre-auto-gc"} {
		names = append(names, filepath.Join(filepath.Dir(script), hook))
	}
	for _, name := range names {
		if err := os.WriteFile(name, []byte("#!/bin/sh\necho \"$0 $*\" >>'"+script+".ran'\nexit 1\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	r.Write(".git/info/attributes", "* filter=x diff=x\n")
	for _, key := range strings.Fields(`core.fsmonitor core.pager core.editor core.sshCommand core.askPass core.alternateRefsCommand
		pager.rev-list pager.rev-parse pager.cat-file diff.external diff.x.textconv diff.x.command filter.x.smudge filter.x.clean
		filter.x.process gpg.program gpg.ssh.program credential.helper remote.origin.uploadpack`) {
		r.Git("config", key, script)
	}
	for _, command := range []string{"rev-list", "rev-parse", "cat-file"} {
		r.Git("config", "alias."+command, "!"+script)
	}
	r.Git("config", "log.showSignature", "true")
	r.Git("config", "protocol.ext.allow", "always")
	r.Git("config", "core.hooksPath", filepath.Dir(script))
	return script, func() bool { return os.Remove(script+".ran") == nil }
}

func TestNothingIsRunOrWritten(t *testing.T) {
	r := testrepo.New(t)
	r.Commit("one", "A.java", "1")
	signed := strings.Replace(r.Git("cat-file", "commit", "HEAD"), "\n\n", "\ngpgsig -----BEGIN PGP SIGNATURE-----\n -----END PGP SIGNATURE-----\n\n", 1)
	r.Git("update-ref", "HEAD", r.Pipe(signed+"\n", "hash-object", "-w", "-t", "commit", "--stdin"))
	_, ran := nameAProgram(t, r)
	for _, args := range [][]string{{"log"}, {"rev-parse", ":A.java"}} {
		if r.Git(args...); !ran() {
			t.Fatalf("the marker does not work: git %v should have run it", args)
		}
	}
	before := stamps(t, r.Dir)
	wantLog(t, r.Dir, "one: A.java=1")
	repository, _ := git.Open(t.Context(), r.Dir)
	defer repository.Close()
	for _, revision := range []string{"HEAD", ":A.java", "@{upstream}"} {
		_, _ = repository.Resolve(t.Context(), revision)
	}
	if diff := cmp.Diff(before, stamps(t, r.Dir)); ran() || diff != "" {
		t.Errorf("a program ran, or files changed: %s", diff)
	}
}

func TestAPartialCloneFetchesNothing(t *testing.T) {
	origin := testrepo.New(t)
	origin.Commit("one", "A.java", "1")
	origin.Commit("two", "A.java", "2")
	for _, filter := range []string{"blob:none", "tree:0"} {
		r := origin.Clone("--filter=" + filter)
		script, ran := nameAProgram(t, r)
		// Each of these reaches the script in place of any connection.
		for _, url := range []string{"file://" + origin.Dir, "ext::" + script, "ssh://localhost" + origin.Dir} {
			r.Git("config", "remote.origin.url", url)
			before := stamps(t, r.Dir)
			if _, err := readAll(t, r.Dir); err == nil || !strings.Contains(err.Error(), "partial clone") {
				t.Errorf("%s from %s: %v", filter, url, err)
			}
			if diff := cmp.Diff(before, stamps(t, r.Dir)); ran() || diff != "" {
				t.Errorf("%s from %s: a program ran, or files changed: %s", filter, url, diff)
			}
		}
	}
}
