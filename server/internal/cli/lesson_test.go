package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

// commandsIn gives the text of a page of the manual, and the arguments of each of its commands.
func commandsIn(t *testing.T, page string) (text string, commands [][]string) {
	t.Helper()
	raw, err := os.ReadFile(testenv.Root("docs", page))
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(raw), -1) {
		for line := range strings.Lines(block[1]) {
			arguments, ours := strings.CutPrefix(line, "traitlens ")
			if !ours || strings.ContainsAny(line, `'*$|<>\`) {
				t.Fatalf("this test cannot run %q as a shell would", line)
			}
			command := regexp.MustCompile(`"[^"]*"|\S+`).FindAllString(arguments, -1)
			for i := range command {
				command[i] = strings.Trim(command[i], `"`)
			}
			commands = append(commands, command)
		}
	}
	return string(raw), commands
}

// lesson gives the text of the lesson, and those of its commands that do or do not need the corpus.
func lesson(t *testing.T, needCorpus bool) (text string, commands [][]string) {
	t.Helper()
	text, commands = commandsIn(t, "lesson.md")
	commands = slices.DeleteFunc(commands, func(command []string) bool { return slices.Contains(command, "--corpus") != needCorpus })
	if len(commands) == 0 {
		t.Fatal("the lesson has no such commands")
	}
	return text, commands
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
		if command[1] == "--against" {
			shown[command[2]] = got.stdout
		}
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
	expectTwoCohorts(t, shown["pr-soco"], shown["students"])
	expectPhrases(t, shown["restyle"], "The largest move is")
	expectPhrases(t, shown["terse.html"], `id="slider-brace-use"`, "Every range includes", "On authors it had not seen")
	expectPhrases(t, shown["class.html"], "4 submissions", "have indentation findings")
}

// expectTwoCohorts checks that one value lies above the first cohort's median and below the second's.
func expectTwoCohorts(t *testing.T, first, second string) {
	t.Helper()
	row := regexp.MustCompile(`comments per code line +([\d.]+) per 100 lines +·*([●│])·*([●│])`)
	a, b := row.FindStringSubmatch(first), row.FindStringSubmatch(second)
	if a == nil || b == nil || a[1] != b[1] || a[2] != "│" || b[2] != "●" {
		t.Errorf("the rows on comments are %q and %q", a, b)
	}
	for _, part := range []string{`(?m)^  • [^:]+:.* than`, `(?m)^  (Openness|Extroversion|Agreeableness) +\S+`} {
		if part := regexp.MustCompile(part); slices.Equal(part.FindAllString(first, -1), part.FindAllString(second, -1)) {
			t.Errorf("both cohorts give %q", part.FindAllString(first, -1))
		}
	}
}

func TestTheLessonsFiguresAreWhatItsCommandsPrint(t *testing.T) {
	if testing.Short() {
		t.Skip("it cross-validates three times")
	}
	text, commands := lesson(t, true)
	corpus := testenv.Data(t, "pr-soco")
	t.Chdir(filepath.Dir(corpus))
	last := len(commands) - 1 // the one about readability, whose figures are in the model card
	expectPhrases(t, succeeds(t, commands[last]...), "volume alone", "421")
	commands = commands[:last]
	rows := regexp.MustCompile(`(?m)^\| new .* \| (\d\.\d\d) \|$`).FindAllStringSubmatch(text, -1)
	if len(rows) != len(commands) {
		t.Fatalf("%d rows of figures for %d commands", len(rows), len(commands))
	}
	for i, command := range commands {
		got := invoke("", command...)
		if !strings.Contains(strings.Join(strings.Fields(got.stdout), " "), "All traits "+rows[i][1]+" ") {
			t.Errorf("docs/lesson.md has the row %s, but %v printed\n%s%s", rows[i][0], command, got.stdout, got.stderr)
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
