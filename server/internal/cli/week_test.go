package cli

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

// coursework is a submission of two files, which differs for each number up to 16.
func coursework(t *testing.T, number int) tree {
	t.Helper()
	solution, sample := []string{"careful", "terse", "spacious", "hurried"}[number%4], []string{"Library", "Maze", "Payroll", "Weather"}[number/4%4]
	return tree{
		"Election.java":  fileText(t, testenv.Root("testdata", "lesson", "class", solution, "Election.java")),
		sample + ".java": sampleText(t, sample),
	}
}

func TestTheWeeksCommandsRunAsWritten(t *testing.T) {
	text, commands := commandsIn(t, "teaching.md")
	starter := tree{"handout/Election.java": fileText(t, testenv.Root("testdata", "lesson", "starter", "Election.java"))}
	download, study, form, random := tree{}, tree{}, "id", rand.New(rand.NewPCG(1, 2))
	for item := range 50 {
		form += fmt.Sprintf(",%c%d", "EACNO"[item%5], item/5+1)
	}
	for i := range 12 {
		download[fmt.Sprintf("Student %c_%d_assignsubmission_file/work.zip", 'A'+i, 100+i)] = zipOf(coursework(t, i))
		study = joined(study, under(fmt.Sprintf("study/s%d/", i), coursework(t, i)))
		form += fmt.Sprintf("\ns%d", i)
		for range 50 {
			form += fmt.Sprint(",", 1+random.IntN(5))
		}
	}
	t.Chdir(folderOf(t, joined(starter, study, under("assignment2/", starter), tree{
		"submissions.zip": zipOf(download), "study/form.csv": form, "assignment2/Library.java": sampleText(t, "Library"),
		"assignment2/.traitlens.toml": regexp.MustCompile("(?s)```toml\n(.*?)```").FindStringSubmatch(text)[1],
	})))
	shown := map[string]string{}
	for _, command := range commands {
		got := invoke("", command...)
		if got.status != 0 && (command[0] != "check" || got.status != 1) {
			t.Fatalf("%v: %s", command, got.stderr)
		}
		shown[command[0]] += got.stdout + got.stderr
	}
	expectPhrases(t, shown["analyze"], "Student A", "Student L")
	expectPhrases(t, fileText(t, "class.html"), "12 submissions", "From a submission")
	expectPhrases(t, fileText(t, filepath.Join("feedback", "Student D.html")), "Next steps", "of the class")
	expectPhrases(t, shown["evaluate"], "alpha")
	expectPhrases(t, succeeds(t, "analyze", "assignment2"), "CS 101")
	if fileText(t, filepath.Join("assignment2", "Library.java")) == sampleText(t, "Library") || strings.Contains(shown["check"], " brace-use ") {
		t.Errorf("check mended no braces:\n%s", shown["check"])
	}
}
