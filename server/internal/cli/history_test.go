package cli

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/traitlens/traitlens/internal/testrepo"
)

// counter is a class of twelve methods with an if each, of which so many lack their braces.
func counter(name string, unbraced int) string {
	text := "class " + name + " {\n"
	for i := range 12 {
		body := " {\n            total++;\n        }\n"
		if i < unbraced {
			body = "\n            total++;\n"
		}
		text += fmt.Sprintf("    void count%s%d(int limit) {\n        if (limit > %[2]d)%s    }\n\n", name[:1], i, body)
	}
	return text + "}\n"
}

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// unwrapped gives a command's results on one line.
func unwrapped(t *testing.T, args ...string) string {
	t.Helper()
	return strings.Join(strings.Fields(succeeds(t, args...)), " ")
}

type jsonHistory struct {
	Points           []map[string]any
	Sampled, Shallow bool
}

// expectAnalyzed checks a point against analyze of a folder.
func expectAnalyzed(t *testing.T, point map[string]any, dir string) {
	t.Helper()
	analyzed := decoded[struct {
		Project map[string]any
		Files   []struct{ Findings []struct{ Rule string } }
	}](t, succeeds(t, "analyze", "--format=json", dir))
	for field, want := range analyzed.Project {
		if diff := cmp.Diff(want, point[field]); diff != "" {
			t.Errorf("%v, %s: %s", point["subject"], field, diff)
		}
	}
	counts := point["findings"].(map[string]any)
	for _, file := range analyzed.Files {
		for _, finding := range file.Findings {
			counts[finding.Rule] = counts[finding.Rule].(float64) - 1
		}
	}
	for rule, surplus := range counts {
		if surplus != 0.0 {
			t.Errorf("%v: %v more findings of %s than analyze has", point["subject"], surplus, rule)
		}
	}
}

func TestEachPointEqualsAnalyzeOnACheckout(t *testing.T) {
	r := testrepo.New(t)
	library, maze := sampleText(t, "Library"), sampleText(t, "Maze")
	r.Commit("no Java yet", "README", "read me")
	r.Commit("start", "app/src/Library.java", library, "app/src/Count.java", counter("Count", 3), "other/Maze.java", maze)
	r.Commit("only outside", "other/Maze.java", "")
	r.Commit("only what is left out", "app/build/Maze.java", maze, "app/.old/Maze.java", maze, "app/made/Maze.java", maze, "app/src/own/Skip.java", maze)
	r.Git("checkout", "-b", "side")
	r.Commit("on a branch", "app/src/a copy/Library.java", library)
	r.Git("checkout", "main")
	r.Commit("broken", "app/src/Maze.java", maze[:len(maze)/2], "app/src/Script.java", "print 'no Java'\n")
	r.Git("merge", "--message", "merge", "side")
	r.Pack()
	r.Commit("rename", "app/src/Library.java", "", "app/Zoo.java", library, "app/src/own/Maze.java", strings.ReplaceAll(maze, "\n", "\r\n"))
	r.Commit("edit", "app/src/Count.java", counter("Count", 0), "app/src/Big.java", strings.Repeat("// a line\n", 1<<20))
	r.Commit("revert", "app/src/Count.java", counter("Count", 3))
	// These sort round the folder src, and bin is sources until a build script stands beside it.
	r.Commit("more", "app/src-old/Count.java", counter("Count", 3), "app/src.java", library, "app/src0/Maze.java", maze, "app/src/bin/Maze.java", maze)
	r.Commit("a script", "app/src/pom.xml", "<project/>", "app/Zoo.java", "")
	// Today's settings are in no commit, so they stay through each checkout.
	r.Write("app/.traitlens.toml", `exclude = ["made"]`, "app/src/own/.traitlens.toml", "exclude = [\"Skip.java\"]\ndisable = [\"naming\"]")

	got := invoke("", "history", "--format=json", r.Path("app"))
	var subjects []any
	for _, point := range decoded[jsonHistory](t, got.stdout).Points {
		subjects = append(subjects, point["subject"])
		r.Git("checkout", "--detach", point["commit"].(string))
		expectAnalyzed(t, point, r.Path("app"))
	}
	if diff := cmp.Diff([]any{"start", "broken", "merge", "rename", "edit", "revert", "more", "a script"}, subjects); diff != "" {
		t.Error(diff)
	}
	expectPhrases(t, got.stderr, "syntax errors")
}

func TestFoldersArePointsInTheOrderGiven(t *testing.T) {
	t.Chdir(folderOf(t, map[string]string{
		"week9/A.java": counter("A", 3), "week10/A.java": counter("A", 0), "week10/B.java": counter("B", 0),
		"empty/notes": "", "quiet/A.java": counter("A", 2), "quiet/.traitlens.toml": "disable = [\"brace-use\"]\ntraits = false",
	}))
	points := decoded[jsonHistory](t, succeeds(t, "history", "--format=json", "week9", "week10")).Points
	for i, path := range []string{"week9", "week10"} {
		if expectAnalyzed(t, points[i], path); points[i]["path"] != path {
			t.Errorf("point %d is %v", i, points[i]["path"])
		}
	}
	expectPhrases(t, unwrapped(t, "history", "week9", "week10"), "What got better", "in week10", "brace-use went from 3 to 0")
	expectPhrases(t, unwrapped(t, "history", "week10/A.java", "week9/A.java"), "What got worse")
	expectPhrases(t, invoke("", "history", "week9", "empty").stderr, "no Java files to measure in empty")
	if text := succeeds(t, "history", "week9", "quiet"); strings.Contains(text, "What got") || strings.Contains(text, "Traits") {
		t.Errorf("the last folder's settings should hold for all:\n%s", text)
	}
}

func TestHistoryNamesTheCommitAndKeepsItsSubjectText(t *testing.T) {
	const subject = "=1+1 <b>\x1b[2J \"tidy\""
	r := testrepo.New(t)
	r.Commit("start", "A.java", counter("A", 3), "B.java", counter("B", 0))
	r.Commit("one more", "B.java", counter("B", 1))
	expectPhrases(t, unwrapped(t, "history", r.Dir), "findings", "is within noise")
	fix := r.Commit(subject, "A.java", counter("A", 0), "B.java", counter("B", 0))
	t.Chdir(r.Dir)
	text, table, page := unwrapped(t, "history"), succeeds(t, "history", "--format=csv"), invoke("", "report", "--out=-", ".").stdout
	expectPhrases(t, text, "What got better", "in "+fix[:7], "as tall as the trait's range")
	expectPhrases(t, page, "How it has changed", fix[:7]+" “=1&#43;1 &lt;b&gt;")
	for _, shown := range []string{text, table, page, succeeds(t, "history", "--format=json")} {
		if strings.Contains(shown, "\x1b") || strings.Contains(shown, testrepo.Author) {
			t.Errorf("an escape or an author in:\n%s", shown)
		}
	}
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if err != nil || len(rows) != 4 || rows[3][0] != fix || !strings.HasPrefix(rows[3][2], "'=1+1") || rows[0][4] != "findings" || rows[2][4] != "4" {
		t.Errorf("%v: %q", err, rows)
	}
}

func TestHistorySaysWhatItLacks(t *testing.T) {
	r, plain := testrepo.New(t), folderOf(t, map[string]string{"A.java": "class A {}"})
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(plain))
	fails := func(want string, args ...string) {
		t.Helper()
		if got := invoke("", args...); got.status != 1 || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("%v: %+v, want %q", args, got, want)
		}
	}
	fails("not in a git repository", "history", plain)
	fails("not in a git repository", "compare", "HEAD", plain)
	fails("no commits yet", "history", r.Dir)
	r.Commit("notes", "notes", "none")
	fails("no commit has Java", "history", r.Dir)
	r.Commit("one", "A.java", counter("A", 1))
	expectPhrases(t, unwrapped(t, "history", r.Dir), "only one point")
	r.Commit("two", "A.java", counter("A", 2))
	fails("had no Java files at HEAD~2", "compare", "HEAD~2", r.Dir)
	fails("no such revision", "compare", "HEAD~3", r.Dir)
	shallow, partial := r.Clone("--depth=1").Dir, r.Clone("--filter=blob:none").Dir
	expectPhrases(t, unwrapped(t, "history", shallow), "shallow clone")
	fails("shallow clone", "compare", "HEAD~1", shallow)
	fails("partial clone", "history", "--format=json", partial)
	fails("partial clone", "compare", "HEAD~1", partial)
	t.Setenv("PATH", plain)
	fails("git is not on PATH", "history", r.Dir)
	if got := invoke("", "report", "--out=-", plain); got.stderr != "" || strings.Contains(got.stdout, "How it has changed") {
		t.Errorf("a report without a repository: %s", got.stderr)
	}
}

func TestALongHistoryIsSampledAndSaysSo(t *testing.T) {
	r := testrepo.New(t)
	var stream strings.Builder
	for i := range 700 {
		text := fmt.Sprintf("class A { int size = %d; }", i)
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter t <t@example.com> %d +0000\ndata 3\n%03[1]d\nM 644 inline A.java\ndata %d\n%s\n", i, len(text), text)
	}
	r.Pipe(stream.String(), "fast-import")
	got := invoke("", "history", "--format=json", r.Dir)
	h := decoded[jsonHistory](t, got.stdout)
	if n := len(h.Points); !h.Sampled || n > 300 || n < 150 || h.Points[0]["subject"] != "000" || h.Points[n-1]["subject"] != "699" {
		t.Errorf("%d points, sampled: %v", n, h.Sampled)
	}
	expectPhrases(t, got.stderr, "of the 700 commits")
}

func TestCompareWithARevision(t *testing.T) {
	r := testrepo.New(t)
	first := r.Commit("start", "src/Old.java", counter("Count", 3))
	r.Commit("rename", "src/Old.java", "", "src/New.java", "\n\n"+counter("Count", 3))
	r.Write("src/New.java", "\n\n"+counter("Count", 2))
	t.Chdir(r.Path("src"))
	for revision, path := range map[string]string{"HEAD~1": ".", first: r.Dir, "main": "New.java"} {
		text := succeeds(t, "compare", revision, path)
		expectPhrases(t, text, "1 finding fixed, 0 new, 2 still there")
		if strings.Index(text, "Findings fixed") > strings.Index(text, "Style") {
			t.Errorf("the findings should lead:\n%s", text)
		}
	}
	got := decoded[struct {
		Old   struct{ Commit string }
		Fixed []struct {
			Path, Rule string
			Line       int
		} `json:"fixed_findings"`
	}](t, succeeds(t, "compare", "--format=json", "HEAD~1", "."))
	if fmt.Sprint(got) != "{{"+first+"} [{Old.java brace-use 13}]}" {
		t.Errorf("got %v", got)
	}
	if err := os.CopyFS("main", os.DirFS(folderOf(t, map[string]string{"New.java": counter("Count", 0)}))); err != nil {
		t.Fatal(err)
	}
	expectPhrases(t, unwrapped(t, "compare", "main", "New.java"), "0 findings fixed, 2 new") // a path comes before a revision
}
