package cli

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/traitlens/traitlens/server/internal/dataset"
)

var surnames = strings.Fields("Abara Brandt Castell Dubois Eriksen Fontaine Gruber Hakimi Ivanova Jansson Kowal Lindqvist")

// signed is a file with its author in every place that can hold a name, and on the lines of its findings.
func signed(who string, number int) tree {
	low := strings.ToLower(who)
	code := "package edu." + low + ";\nimport org." + low + "s.Tools;\n/** @author " + who + " */\nclass " + who + "Work {\n    void run(int size) {\n" +
		strings.Repeat("        if (size > 0) {\n            size--;\n        }\n", 5) +
		fmt.Sprintf("        if (size > %d) say(\"by %s\", /* %[2]s */ my_%s, %[2]sWork.of(2027%04[1]d)); // %[2]s\n", number, who, low) +
		"        " + low + ".go(\"\"\"\n          " + who + "\"\"\");\n    }\n}\n"
	return tree{low + "/" + who + "Work.java": code}
}

func signedClass(t *testing.T, students int) tree {
	t.Helper()
	class := tree{}
	for i, who := range surnames[:students] {
		class = joined(class, under(who+"/", joined(coursework(t, i), signed(who, i))))
	}
	return class
}

// pagesIn gives the pages of a folder by their titles.
func pagesIn(t *testing.T, folder string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{}
	for _, entry := range entries {
		page := html.UnescapeString(fileText(t, filepath.Join(folder, entry.Name())))
		if title := regexp.MustCompile(`<title>(.*?) · traitlens`).FindStringSubmatch(page); title != nil {
			if pages[title[1]] != "" {
				t.Errorf("%s has two pages", title[1])
			}
			pages[title[1]] = page
		}
	}
	return pages
}

func reportEach(t *testing.T, args ...string) (stderr string) {
	t.Helper()
	got := invoke("", append([]string{"report", "--class", "--each", "pages"}, args...)...)
	if got.status != 0 {
		t.Fatal(got.stderr)
	}
	return got.stderr
}

func TestAStudentsPageIsTheirOwnAndRankedWithinTheClass(t *testing.T) {
	t.Chdir(folderOf(t, under("class/", joined(signedClass(t, 12), tree{"Zimmer/work.zip": "PK", "Abara/more.zip": "PK", "Young/A.java": "class A {\n  int Brief;\n}\n"}))))
	expectPhrases(t, reportEach(t, "class"), "14 pages", "ranked within the class")
	pages := pagesIn(t, "pages")
	expectPhrases(t, pages["Zimmer"], "could not be measured", "work.zip: a damaged archive")
	expectPhrases(t, pages["Young"], "3 code lines", "Brief")
	expectPhrases(t, pages["Abara"], "Not measured", "more.zip: a damaged archive")
	for i, who := range surnames {
		page := strings.ToLower(pages[who])
		for j, other := range surnames {
			for _, sign := range []string{strings.ToLower(other), fmt.Sprintf("2027%04d", j)} {
				if strings.Contains(page, sign) != (i == j) {
					t.Errorf("the page of %s has %q: %t", who, sign, i != j)
				}
			}
		}
		if found := regexp.MustCompile(`openness|neuroticism|zimmer|than all of the class`).FindString(page); found != "" {
			t.Errorf("the page of %s has %q", who, found)
		}
	}

	// Where an instructor would go the long way.
	if got := invoke("", "cohort", "--out", "class.json", "class"); got.status != 0 {
		t.Fatal(got.stderr)
	}
	if err := os.WriteFile(".traitlens.toml", []byte("traits = false\nagainst = \"class.json\"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if alone := html.UnescapeString(succeeds(t, "report", "--out", "-", "class/Dubois")); alone != pages["Dubois"] {
		t.Error("the page differs from that of the submission against the class's cohort")
	}
	expectPhrases(t, pages["Dubois"], "Next steps", "of the class")
}

func TestASmallClassIsRankedInTheUsualCohort(t *testing.T) {
	t.Chdir(folderOf(t, under("class/", signedClass(t, 3))))
	expectPhrases(t, reportEach(t, "class"), "take 10 submissions, and it has 3", "3 pages", "ranked in the cohort students")
	if page := pagesIn(t, "pages")["Abara"]; strings.Contains(page, "of the class") || !strings.Contains(page, "The cohort is") {
		t.Error("the page does not name its cohort")
	}
}

func TestEachPageKeepsItsFileAndReplacesNoOther(t *testing.T) {
	download := tree{}
	for i, who := range []string{"Li Wei", "Li Wei", "class", "notes", "linked", "CON", "up..", "<b>O'Neil & co"} {
		download[fmt.Sprintf("%s_%d_assignsubmission_file/Maze.java", who, i+1)] = sampleText(t, "Maze")
	}
	t.Chdir(folderOf(t, tree{"all.zip": zipOf(download), "pages/notes.html": "mine", "outside.html": "mine"}))
	if os.Symlink(filepath.Join("..", "outside.html"), filepath.Join("pages", "linked.html")) != nil {
		t.Skip("links cannot be made here")
	}
	for range 2 {
		reportEach(t, "--out", filepath.Join("pages", "class.html"), "all.zip")
		pages := pagesIn(t, "pages")
		for _, title := range []string{"Li Wei (1)", "Li Wei (2)", "class", "notes", "linked", "CON", "up..", "<b>O'Neil & co", "The class's habits"} {
			if pages[title] == "" {
				t.Errorf("%s has no page", title)
			}
		}
		if beside, _ := os.ReadDir("."); len(beside) != 3 || fileText(t, "outside.html")+fileText(t, filepath.Join("pages", "notes.html")) != "minemine" {
			t.Errorf("a file was replaced, or one of %v is new", beside)
		}
	}
}

func TestNamesNeverChooseWhereAPageGoes(t *testing.T) {
	long := strings.Repeat("한", 200)
	var submissions []dataset.Submission
	for _, name := range []string{
		"../up", `..\up`, "/etc/x", "C:x", ".", "..", " ", "-rf", ".hidden", "a.", "a ", "a", "A", "a:stream", "nul", "Nul.txt", "COM¹", "aux ", "a\x00b", "a\nb",
		"\u202egpj", "\xff", "Zoë", "Zoe\u0308", "Strauß", "STRAUSS", "ΟΔΥΣΣΕΥΣ", "οδυσσευς", "ı", "i", long + "1", long + "2", "A.java",
	} {
		submissions = append(submissions, dataset.Submission{Name: name})
	}
	folder, seen := t.TempDir(), map[string]bool{}
	unsafe := regexp.MustCompile(`(?i)^[-. ]|[<>:"/\\|?*\pC]|^(con|prn|aux|nul|com.|lpt.) *\.|\..*\.`)
	paths := pagePaths(folder, submissions)
	for name, path := range paths {
		file := filepath.Base(path)
		key := cases.Fold().String(norm.NFD.String(file))
		if filepath.Dir(path) != folder || unsafe.MatchString(file) || len(norm.NFD.String(file)) > 255 || !norm.NFC.IsNormalString(file) || seen[key] {
			t.Errorf("%q goes to %q", name, path)
		}
		seen[key] = true
	}
	if len(paths) != len(submissions) || filepath.Base(paths["Zoë"]) != "Zoë.html" {
		t.Errorf("the paths are %q", paths)
	}
}

func TestEachIsRefusedWhereItCannotWork(t *testing.T) {
	t.Chdir(folderOf(t, under("class/", signedClass(t, 2))))
	for command, want := range map[string]string{
		"--each pages class":                               "go with --class",
		"--examples --out page.html class":                 "go with --class",
		"--class --examples --each pages class":            "takes --out",
		"--class --each class class":                       "among the submissions",
		"--class --each class/Abara/new/pages class":       "among the submissions",
		"--class --each - class":                           "a folder",
		"--class --each " + styleSample("Maze") + " class": "--each ",
	} {
		if got := invoke("", strings.Fields("report "+command)...); got.status == 0 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: %+v", command, got)
		}
	}
}

func TestExcerptsTellNothingOfTheirAuthors(t *testing.T) {
	class := tree{}
	for i, who := range surnames {
		// A surname that three share is common in the class. One that is in no folder name is known only as a rare word.
		class = joined(class, under(fmt.Sprintf("named/%s %d/", surnames[i/3], i), signed(surnames[i/3], i)), under(fmt.Sprintf("numbered/%d/", i), signed(who, i)))
	}
	t.Chdir(folderOf(t, class))
	for _, folder := range []string{"named", "numbered"} {
		if plain, _ := pageText(t, "--class", folder); strings.Contains(plain, "say(") {
			t.Error("the page has source by default")
		}
		text, _ := pageText(t, "--class", "--examples", folder)
		expectPhrases(t, text, "From a submission, where the habit puts braces round one-line branches", `say( "…" , name_1, Name2.of(0)); name4.go( "…" );`)
		whole := invoke("", "report", "--out", "-", "--class", "--examples", folder).stdout
		if found := regexp.MustCompile(`(?i)2027\d{4}|Work\b\.|` + strings.Join(surnames, "|")).FindString(whole); found != "" {
			t.Errorf("the page on %s has %q", folder, found)
		}
	}
}
