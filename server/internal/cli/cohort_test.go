package cli

import (
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// classOf gives n submissions under a prefix. Each student's methods are two lines longer than the last one's.
func classOf(prefix string, n int) map[string]string {
	files := map[string]string{}
	for i := range n {
		files[fmt.Sprintf("%sAda Lovelace %d/Secret.java", prefix, i)] = withMethodsOf(5 + 2*i)
	}
	return files
}

func withMethodsOf(lines int) string {
	text := "class Secret {\n"
	for i := range 4 {
		text += fmt.Sprintf("    void hidden%d() {\n%s    }\n", i, strings.Repeat("        run(\"password\");\n", lines-2))
	}
	return text + "}\n"
}

// inClassroom moves to a folder with a class of twelve, its cohort in cs101.json, and Long.java, which is beyond them all.
func inClassroom(t *testing.T, who string, more map[string]string) {
	t.Helper()
	files := classOf("class/", 12)
	files["Long.java"] = withMethodsOf(40)
	maps.Copy(files, more)
	t.Chdir(folderOf(t, files))
	if got := invoke("", "cohort", "--out", "cs101.json", "--who", who, "class"); got.status != 0 || !strings.Contains(got.stderr, `against = "cs101.json"`) {
		t.Fatal(got)
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func fileText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

type rankedJSON struct {
	Cohort struct {
		Name, Who string
		Authors   int
	}
	Project struct {
		StandsOut []string `json:"stands_out"`
		Features  map[string]struct{ Value, Percentile *float64 }
	}
}

func ranked(t *testing.T, args ...string) (got rankedJSON) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeeds(t, append(args, "--format", "json")...)), &got); err != nil {
		t.Fatal(err)
	}
	return got
}

func TestAStudentIsRankedAmongTheClass(t *testing.T) {
	inClassroom(t, "CS 101", nil)
	got := ranked(t, "analyze", "--against", "cs101.json", "class/Ada Lovelace 3")
	if c := got.Cohort; c.Name != "cs101.json" || c.Who != "CS 101" || c.Authors != 12 {
		t.Errorf("the cohort is %+v", c)
	}
	if p := *got.Project.Features["method-length-mean"].Percentile; fmt.Sprintf("%.1f", p) != "27.3" { // three of the other eleven
		t.Errorf("the fourth of twelve is at %v", p)
	}
	if got := ranked(t, "analyze", "--against", "cs101.json", "Long.java"); !slices.Contains(got.Project.StandsOut, "method-length-mean") {
		t.Errorf("the headlines are %v", got.Project.StandsOut)
	}
}

func TestNoHeadlineGoesToMoreThanAThirdOfASmallClass(t *testing.T) {
	for n := 10; n <= 24; n++ {
		t.Chdir(folderOf(t, classOf("class/", n)))
		invoke("", "cohort", "--out", "own.json", "class")
		given := 0
		for i := range n {
			if slices.Contains(ranked(t, "analyze", "--against", "own.json", fmt.Sprint("class/Ada Lovelace ", i)).Project.StandsOut, "method-length-mean") {
				given++
			}
		}
		if given < 2 || 3*given > n {
			t.Errorf("%d of %d stand out in the length of their methods", given, n)
		}
	}
}

func TestACohortFileHoldsNothingOfAStudent(t *testing.T) {
	inClassroom(t, "CS 101", map[string]string{"class.zip": zipOf(classOf("", 12))})
	file := fileText(t, "cs101.json")
	if found := regexp.MustCompile(`(?i)lovelace|secret|hidden|password|\.java|/`).FindString(file); found != "" {
		t.Errorf("it holds %q", found)
	}
	if diff := cmp.Diff(file, invoke("", "cohort", "--out", "-", "--who", " CS\n101 ", "class.zip").stdout); diff != "" {
		t.Errorf("the zip gives another file:\n%s", diff)
	}
}

func TestEveryCommandThatRanksTakesTheCohort(t *testing.T) {
	inClassroom(t, "CS 101", map[string]string{"Short.java": withMethodsOf(6)})
	for command, want := range map[string]string{
		"analyze Long.java":                              "longer than all of CS 101",
		"analyze Short.java":                             "nine in ten of CS 101's methods",
		"analyze --class --format json class":            `"who":"CS 101"`,
		"compare --format json Short.java Long.java":     `"who":"CS 101"`,
		"explain method-length-mean":                     "The cohort is CS 101: 12 submissions.",
		"report --out - Long.java":                       "longer than all of CS 101",
		"report --class --out - class":                   "The cohort is CS 101",
		"restyle --diff --set indentation=tab Long.java": "",
		"history --format json Short.java Long.java":     "",
	} {
		_ = os.Remove(".traitlens.toml")
		args := strings.Fields(command)
		plain, byFlag := invoke("", args...), invoke("", append(args, "--against", "cs101.json")...)
		if err := os.WriteFile(".traitlens.toml", []byte(`against = "cs101.json"`), 0o644); err != nil {
			t.Fatal(err)
		}
		if byFlag.status != 0 || byFlag.stdout == plain.stdout || !strings.Contains(oneLine(byFlag.stdout), want) {
			t.Errorf("%s: want %q, got %.600s%s", command, want, byFlag.stdout, byFlag.stderr)
		}
		if invoke("", args...) != byFlag {
			t.Errorf("%s: the setting and the flag differ", command)
		}
		if invoke("", append(args, "--against", "Students")...) != plain {
			t.Errorf("%s: the flag does not take the setting's place", command)
		}
	}
}

func TestTheNameOfAClassStaysText(t *testing.T) {
	const who = "<script>alert(1)</script> \x1b[31m"
	inClassroom(t, who, nil)
	if got := oneLine(succeeds(t, "analyze", "--against", "cs101.json", "Long.java")); strings.Contains(got, "\x1b") || !strings.Contains(got, "all of <script>") {
		t.Error(got)
	}
	for _, command := range []string{"report --out - Long.java", "report --class --out - class"} {
		got := invoke("", append(strings.Fields(command), "--against", "cs101.json")...).stdout
		if strings.Contains(got, "<script>alert") || !strings.Contains(html.UnescapeString(got), "<script>alert(1)</script>") {
			t.Errorf("%s does not show it as text", command)
		}
	}
}

func TestAFeatureThatTheCohortLacksIsUnranked(t *testing.T) {
	inClassroom(t, "CS 101", nil)
	// As if this traitlens were newer than the file in one feature, and older in another. Notepad adds the mark.
	older := "\uFEFF" + strings.ReplaceAll(strings.ReplaceAll(fileText(t, "cs101.json"), "method-length-mean", "of-tomorrow"), "\n", "\r\n")
	if err := os.WriteFile("cs101.json", []byte(older), 0o644); err != nil {
		t.Fatal(err)
	}
	got := ranked(t, "analyze", "--against", "cs101.json", "Long.java").Project
	if f := got.Features["method-length-mean"]; f.Value == nil || f.Percentile != nil || slices.Contains(got.StandsOut, "method-length-mean") {
		t.Errorf("got %+v and the headlines %v", f, got.StandsOut)
	}
	if got.Features["line-length-mean"].Percentile == nil {
		t.Error("the other features are unranked too")
	}
}

func TestACohortThatCannotBeMadeOrReadIsOneClearLine(t *testing.T) {
	files := classOf("nine/", 9)
	maps.Copy(files, map[string]string{
		"cut.json": `{"format": 1, "coh`, "class.zip": zipOf(classOf("", 12)),
		"lost/.traitlens.toml": "\nagainst = 'gone.json'", "lost/A.java": "class A {}",
		"two/a/.traitlens.toml": "against = 'pr-soco'", "two/a/A.java": "class A {}",
		"two/b/.traitlens.toml": "against = '../../cs101.json'", "two/b/B.java": "class B {}",
		"number/.traitlens.toml": "against = 101", "number/A.java": "class A {}",
	})
	inClassroom(t, "CS 101", files)
	before := fileText(t, "cs101.json")
	for command, want := range map[string]string{
		"cohort class":                                           "takes --out FILE",
		"cohort --out cs101.json nine":                           "at least 10 submissions with code of their own, and nine has 9",
		"cohort --out cs101.json --who= class":                   "--who takes 1 to 100 characters",
		"cohort --out Long.java class":                           "is a Java file",
		"cohort --out class.zip class.zip":                       "one of the inputs",
		"analyze --against student Long.java":                    "a cohort is students, pr-soco or a file",
		"analyze --against class Long.java":                      "it is a folder",
		"analyze --against cut.json Long.java":                   "--against cut.json: the cohort file is damaged: it is cut short",
		"analyze lost":                                           `line 2, key "against"`,
		"analyze number":                                         "a file in quotes",
		"analyze two":                                            "name different cohorts",
		"report --against cs101.json --out cs101.json Long.java": "one of the inputs",
	} {
		got := invoke("", strings.Fields(command)...)
		if got.status == 0 || strings.Count(got.stderr, "\n") != 1 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: want %q, got %v", command, want, got)
		}
	}
	if fileText(t, "cs101.json") != before {
		t.Error("a failure changed the earlier file")
	}
}

func TestTheSettingsCanNameTheCohortThatIsBeingMade(t *testing.T) {
	inClassroom(t, "CS 101", map[string]string{".traitlens.toml": `against = "cs101.json"`})
	if got := invoke("", "cohort", "--out", "cs101.json", "class"); got.status != 0 || ranked(t, "analyze", "Long.java").Cohort.Who != "the class" {
		t.Error(got)
	}
}
