package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

// lesson gives the text of the lesson, and those of its commands that do or do not need the corpus.
func lesson(t *testing.T, needCorpus bool) (text string, commands [][]string) {
	t.Helper()
	raw, err := os.ReadFile(testenv.Root("docs", "teaching.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(raw), -1) {
		for line := range strings.Lines(block[1]) {
			arguments, ours := strings.CutPrefix(line, "traitlens ")
			if !ours || strings.ContainsAny(line, `"'*$|<>\`) {
				t.Fatalf("this test cannot run %q as a shell would", line)
			}
			if strings.Contains(line, "--corpus") == needCorpus {
				commands = append(commands, strings.Fields(arguments))
			}
		}
	}
	if len(commands) == 0 {
		t.Fatal("the lesson has no such commands")
	}
	return string(raw), commands
}

func TestTheLessonsCommandsRunAsWritten(t *testing.T) {
	_, commands := lesson(t, false)
	t.Chdir(t.TempDir())
	if err := os.CopyFS(filepath.Join("testdata", "lesson"), os.DirFS(testenv.Root("testdata", "lesson"))); err != nil {
		t.Fatal(err)
	}
	shown := map[string]string{}
	for _, command := range commands {
		got := invoke("", command...)
		if got.status != 0 {
			t.Fatalf("%v: %s", command, got.stderr)
		}
		shown[command[0]] += got.stdout
	}
	for _, page := range []string{"terse.html", "class.html"} {
		html, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		shown[page] = string(html)
	}

	// What the lesson tells the instructor to expect.
	expectPhrases(t, shown["compare"], "0% → 100%")
	if strings.Contains(shown["compare"], "brace consistency") {
		t.Error("the terse and the careful solution differ in brace consistency")
	}
	expectPhrases(t, shown["analyze"], "brace-use", "operator-spacing", "indentation", "naming", "commented-code", "duplication")
	expectPhrases(t, shown["restyle"], "The largest move is")
	expectPhrases(t, shown["terse.html"], `id="slider-brace-use"`, "Every range includes", "On authors it had not seen")
	expectPhrases(t, shown["class.html"], "4 submissions", "have indentation findings")
}

func TestTheLessonsFiguresAreWhatItsCommandsPrint(t *testing.T) {
	if testing.Short() {
		t.Skip("it cross-validates three times")
	}
	text, commands := lesson(t, true)
	corpus := testenv.Data(t, "pr-soco")
	t.Chdir(filepath.Dir(corpus))
	rows := regexp.MustCompile(`(?m)^\| new .* \| (\d\.\d\d) \|$`).FindAllStringSubmatch(text, -1)
	if len(rows) != len(commands) {
		t.Fatalf("%d rows of figures for %d commands", len(rows), len(commands))
	}
	for i, command := range commands {
		got := invoke("", command...)
		if !strings.Contains(strings.Join(strings.Fields(got.stdout), " "), "All traits "+rows[i][1]+" ") {
			t.Errorf("docs/teaching.md has the row %s, but %v printed\n%s%s", rows[i][0], command, got.stdout, got.stderr)
		}
	}
}

func TestTheLessonsSolutionsPrintTheSame(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles four programs")
	}
	java := testenv.Program(t, "java")
	for _, style := range []string{"careful", "terse", "spacious", "hurried"} {
		printed, err := exec.Command(java, "-XX:TieredStopAtLevel=1", testenv.Root("testdata", "lesson", "class", style, "Election.java")).Output()
		if got := strings.Join(strings.Fields(string(printed)), " "); err != nil || got != "Salad is out Tacos is out Curry wins" {
			t.Errorf("%s printed %q (%v)", style, got, err)
		}
	}
}
