package cli

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/traitlens/traitlens/internal/testenv"
)

// tree is files by their paths.
type tree = map[string]string

func zipOf(files tree) string { return zipWith(files, func(*zip.FileHeader) {}) }

// zipWith lets alter change what the zip's directory says of each file.
func zipWith(files tree, alter func(*zip.FileHeader)) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	var headers []*zip.FileHeader
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name}
		if files[name] != "" {
			header.Method = zip.Deflate
		}
		file, _ := w.CreateHeader(header) // memory takes any write
		_, _ = file.Write([]byte(files[name]))
		headers = append(headers, header)
	}
	_, _ = w.Create("./") // this ends the last file
	for _, header := range headers {
		alter(header)
	}
	_ = w.Close()
	return packed.String()
}

func under(prefix string, files tree) tree {
	moved := tree{}
	for name, text := range files {
		moved[prefix+name] = text
	}
	return moved
}

func joined(trees ...tree) tree {
	all := tree{}
	for _, files := range trees {
		maps.Copy(all, files)
	}
	return all
}

// cluttered adds what students send in with their code.
func cluttered(files tree) tree {
	const made = "class Made {\n  int a;\n}\n"
	return joined(under("My Project/", joined(files, tree{
		"Main.class": "\xca\xfe\xba\xbe", "build/Made.java": made, ".git/Old.java": made, "lib/library.jar": zipOf(tree{"Library.java": made}),
		".traitlens.toml": "exclude = \"*.java\"\nstarter = \".\"\nwrong = 1\n",
	})), tree{"__MACOSX/My Project/._Main.java": "\x00\x05\x16\x07"})
}

func backslashed(files tree) tree {
	moved := tree{}
	for name, text := range files {
		moved[strings.ReplaceAll(name, "/", `\`)] = text
	}
	return moved
}

const firstAttempt = "class Attempt {\n  int size;\n}\n"

// layouts pack one student's files, as the i-th of a class.
var layouts = map[string]func(i int, name string, files tree) tree{
	"Moodle": func(i int, name string, files tree) tree {
		folder := fmt.Sprintf("%s_%d_assignsubmission_", name, 100+i)
		sent := []tree{files, {"work.ZIP": zipOf(cluttered(files))}, {"a.zip": zipOf(tree{"b.zip": zipOf(backslashed(cluttered(files)))})}, joined(files, tree{"all.zip": zipOf(files)})}
		return joined(under(folder+"file/", sent[i%4]), tree{folder + "onlinetext/onlinetext.html": ""})
	},
	"Moodle without folders": func(i int, name string, files tree) tree {
		return under(fmt.Sprintf("%s_%d_assignsubmission_file_", name, 100+i), []tree{files, {"work.jar": zipOf(files)}}[i%2])
	},
	"Canvas": func(i int, name string, files tree) tree {
		prefix, sent := fmt.Sprintf("%s_%s%d_", name, []string{"", "LATE_", ""}[i%3], 100+i), tree{}
		for n, file := range slices.Sorted(maps.Keys(files)) {
			switch again := strings.Replace(file, ".java", "-1.java", 1); i % 4 {
			case 0:
				sent[fmt.Sprintf("%d_%s", 1000*i+n, file)] = files[file]
			case 1:
				sent[fmt.Sprintf("%d_%s", 1000*i+n, file)], sent[fmt.Sprintf("%d_%s", 1000*i+500+n, again)] = firstAttempt, files[file]
			default:
				sent[fmt.Sprintf("%d_work-1.zip", 1000*i+1)] = zipOf(cluttered(files))
				sent[fmt.Sprintf("%d_work.zip", 1000*i)] = zipOf(tree{file: firstAttempt})
			}
		}
		return under(prefix, sent)
	},
	"Gradescope": func(i int, name string, files tree) tree {
		metadata := fmt.Sprintf("submission_%d:\n  :submitters:\n  - :name: '%s'\n    :sid: '1'\n  :history:\n  - :submitters:\n    - :name: Another\n", 500+i, name)
		return under("assignment_12_export/", joined(under(fmt.Sprintf("submission_%d/", 500+i), cluttered(files)), tree{"submission_metadata.yml": metadata}))
	},
	"GitHub Classroom": func(_ int, name string, files tree) tree {
		return under("lab-submissions/"+name+"/", joined(under("src/main/java/", files), tree{
			".git/HEAD": "", "pom.xml": "", "target/Made.java": firstAttempt, ".traitlens.toml": "starter = \"src\"\n",
		}))
	},
	"a zip each": func(_ int, name string, files tree) tree { return tree{name + ".zip": zipOf(cluttered(files))} },
}

func TestEveryLayoutGivesThePlainFoldersResult(t *testing.T) {
	t.Run("lesson", func(t *testing.T) {
		testLayouts(t, testenv.Root("testdata", "lesson", "class"), testenv.Root("testdata", "lesson", "starter"))
	})
	t.Run("classroom", func(t *testing.T) {
		testLayouts(t, testenv.Data(t, "classroom", "submissions"), testenv.Data(t, "classroom", "starter"))
	})
}

func testLayouts(t *testing.T, class, starter string) {
	entries, err := os.ReadDir(class)
	if err != nil {
		t.Fatal(err)
	}
	students, plain := map[string]tree{}, tree{}
	for _, entry := range entries[:4] {
		files, folder := tree{}, os.DirFS(filepath.Join(class, entry.Name()))
		names, _ := fs.Glob(folder, "*.java")
		for _, name := range names {
			text, _ := fs.ReadFile(folder, name)
			files[name] = string(text)
		}
		students["zoë "+entry.Name()] = files
		maps.Copy(plain, under("zoë "+entry.Name()+"/", files))
	}
	want := succeeds(t, "analyze", "--class", "--format", "csv", "--starter", starter, folderOf(t, plain))
	if strings.Count(want, "\n") != 5 {
		t.Fatalf("the plain folders give %s", want)
	}
	for layout, pack := range layouts {
		download := tree{}
		for i, name := range slices.Sorted(maps.Keys(students)) {
			for path, text := range pack(i, name, students[name]) {
				download[path] += text
			}
		}
		dir := folderOf(t, joined(under("unpacked/", download), tree{"download.zip": zipOf(download), "wrapped/all.zip": zipOf(under("Week 1/", download))}))
		for _, path := range []string{"unpacked", "download.zip", "wrapped"} {
			got := invoke("", "analyze", "--class", "--format", "csv", "--starter", starter, filepath.Join(dir, path))
			if diff := cmp.Diff(want, got.stdout); diff != "" {
				t.Errorf("%s, %s: %s%s", layout, path, got.stderr, diff)
			}
		}
	}
}

// classRows runs analyze --class, and gives why each submission is skipped.
func classRows(t *testing.T, path string) (skipped map[string]string, stderr string) {
	t.Helper()
	got := invoke("", "analyze", "--class", "--format", "csv", path)
	rows, err := csv.NewReader(strings.NewReader(got.stdout)).ReadAll()
	if err != nil || got.status != 0 || rows[0][0] != "submission" || strings.Contains(got.stdout, "openness") {
		t.Fatalf("%v: %+v", err, got)
	}
	skipped = map[string]string{}
	for _, row := range rows[1:] {
		skipped[row[0]] = row[1]
	}
	return skipped, got.stderr
}

func TestABadSubmissionIsNamedAndStopsNothing(t *testing.T) {
	work := tree{"Maze.java": sampleText(t, "Maze")}
	good, many, large := zipOf(work), tree{}, tree{}
	for i := range 50_001 {
		many[fmt.Sprint(i)] = ""
	}
	classes := tree{}
	for i := range 2001 {
		classes[fmt.Sprintf("A%d.java", i)] = ""
	}
	for i := range 2 {
		large[fmt.Sprintf("A%d.java", i)] = strings.Repeat(" ", 3<<20)
	}
	cases := map[string][2]string{
		"good.zip":      {good, ""},
		"climbs.zip":    {zipOf(under("../../", work)), ""},
		"dos.zip":       {zipOf(under("caf\x82/", work)), ""},
		"cut.zip":       {good[:len(good)/2], "a damaged archive"},
		"empty.zip":     {"", "a damaged archive"},
		"flipped.zip":   {zipWith(work, func(h *zip.FileHeader) { h.CRC32++ }), "a damaged archive"},
		"lies.zip":      {zipWith(large, func(h *zip.FileHeader) { h.UncompressedSize, h.UncompressedSize64 = 9, 9 }), "a damaged archive"}, //nolint:staticcheck // the writer reads the old field
		"locked.zip":    {zipWith(work, func(h *zip.FileHeader) { h.Flags |= 1 }), "an encrypted archive"},
		"lzma.zip":      {zipWith(work, func(h *zip.FileHeader) { h.Method = 14 }), "a zip that is compressed with another method than Deflate"},
		"winrar.rar":    {"Rar!", "a .rar archive, and only zips are read"},
		"seven.7z":      {"7z", "a .7z archive, and only zips are read"},
		"many.zip":      {zipOf(many), "over a limit: more than 50000 files and folders"},
		"large.zip":     {zipOf(large), "over a limit: more than 4 MiB of Java"},
		"files.zip":     {zipOf(classes), "over a limit: more than 2000 Java files"},
		"bomb.zip":      {zipOf(joined(work, tree{"Bomb.java": strings.Repeat(" ", 5<<20)})), ""},
		"deep.zip":      {zipOf(under(strings.Repeat("a/", 70), work)), "over a limit: folders more than 64 deep"},
		"nested.zip":    {zipOf(tree{"b.zip": zipOf(tree{"c.zip": zipOf(tree{"d.zip": good})})}), "over a limit: archives more than 3 deep"},
		"huge.zip":      {zipWith(tree{"b.zip": good}, func(h *zip.FileHeader) { h.UncompressedSize64 = 1 << 40 }), "over a limit: more than 128 MiB of archives"},
		"section 2.zip": {zipOf(joined(under("submission_1/", work), under("submission_2/", work), under("submission_3/", work))), "a whole download from Gradescope, which must be named by itself"},
	}
	download, want := tree{"partly/images.rar": "", "partly/Maze.java": work["Maze.java"]}, map[string]string{"partly": ""}
	for name, c := range cases {
		download[name], want[strings.TrimSuffix(name, filepath.Ext(name))] = c[0], c[1]
	}
	dir := folderOf(t, tree{"class.zip": zipOf(download)})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got, stderr := classRows(t, filepath.Join(dir, "class.zip"))
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 128<<20 {
		t.Errorf("it took %d MiB in all", (after.TotalAlloc-before.TotalAlloc)>>20)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	expectPhrases(t, stderr, "Bomb.java: over a limit: larger than 4 MiB", "left out locked: locked.zip: an encrypted archive", "left out part of partly: images.rar: a .rar archive")
}

func TestAnAmbiguousLayoutIsNamed(t *testing.T) {
	code := sampleText(t, "Maze")
	four := func(format string) tree {
		files := tree{}
		for i := range 4 {
			files[fmt.Sprintf(format, i)] = code
		}
		return files
	}
	for want, files := range map[string]tree{
		"found no submission, and the files A0.java, A1.java": four("A%d.java"),
		"looks like one project, with the folders src, test":  {"src/A.java": code, "test/B.java": code},
		"looks like one project, with the folders model, ui":  {"model/A.java": "package model;", "ui/B.java": "package ui;"},
		"entries all, starter, and within all the entries s0": joined(four("all/s%d/A.java"), tree{"starter/A.java": code}),
		"and within monday the entries submission_10":         joined(four("monday/assignment_1_export/submission_1%d/A.java"), four("tuesday/submission_2%d/A.java")),
		"and within monday the entries a0":                    {"monday.zip": zipOf(four("a%d/A.java")), "tuesday.zip": zipOf(four("b%d/A.java"))},
		"all.zip: a damaged archive":                          {"all.zip": "PK"},
	} {
		if got := invoke("", "analyze", "--class", folderOf(t, files)); got.status == 0 || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("want %q: %+v", want, got)
		}
	}
	for want, files := range map[string]tree{
		"ada bo":                              joined(four("ada/ex%d/A.java"), four("bo/ex%d/A.java")),
		"ada":                                 {"ada/src/A.java": code, "ada/test/B.java": code},
		"bo":                                  {"bo/A.java": code, "bo/docs/a.txt": "", "bo/images/a.png": ""},
		"cs_1_2027_ada cs_1_2027_bo":          {"cs_1_2027_ada/A.java": code, "cs_1_2027_bo/A.java": code},
		"2027_1_4_al 2027_1_5_bo 2027_2_1_cy": {"2027_1_4_al/A.java": code, "2027_1_5_bo/A.java": code, "2027_2_1_cy/A.java": code},
		"s0 s1 s2 s3":                         joined(four("all/s%d/A.java"), tree{"2027_01_15_notes.pdf": ""}),
		"Li Wei (7) li wei (8)":               {"Li Wei_7_assignsubmission_file/A.java": code, "li wei_8_assignsubmission_file/A.java": code},
		"anon_a1B2c anon_x9Y8z":               {"anon_a1B2c_5_A.java": code, "LATE_anon_x9Y8z_6_A.java": code},
		"'=SUM(A1) submission_2":              {"=SUM(A1)/A.java": code, "submission_2/A.java": code},
		"liwei (1) liwei (2) textual":         {"liwei_1_5_A.java": code, "liwei_2_6_Lab_1_2_A.java": code, "textual_3_text.html": ""},
	} {
		if rows, _ := classRows(t, folderOf(t, files)); strings.Join(slices.Sorted(maps.Keys(rows)), " ") != want {
			t.Errorf("got %v, want %s", rows, want)
		}
	}
}

func TestAClassRowIsTheSubmissionsOwnAnalysis(t *testing.T) {
	class := testenv.Root("testdata", "lesson", "class")
	var all struct{ Submissions []map[string]any }
	if err := json.Unmarshal([]byte(succeeds(t, "analyze", "--class", "--format", "json", class)), &all); err != nil || len(all.Submissions) != 4 {
		t.Fatal(err, all)
	}
	for _, row := range all.Submissions {
		var alone struct{ Project map[string]any }
		if err := json.Unmarshal([]byte(succeeds(t, "analyze", "--format", "json", filepath.Join(class, row["submission"].(string)))), &alone); err != nil {
			t.Fatal(err)
		}
		delete(alone.Project, "traits")
		delete(alone.Project, "next_steps") // their paths start elsewhere
		for field, want := range alone.Project {
			if diff := cmp.Diff(want, row[field]); diff != "" {
				t.Errorf("%s of %s: %s", field, row["submission"], diff)
			}
		}
		if _, shown := row["traits"]; shown {
			t.Error("a row has traits")
		}
	}
	expectPhrases(t, succeeds(t, "analyze", "--class", class), "4 submissions", "hurried")
}

func TestAStudentsLinkIsNotFollowed(t *testing.T) {
	dir := folderOf(t, tree{"ada/Maze.java": sampleText(t, "Maze"), "bo/notes.txt": ""})
	if os.Symlink("../ada/Maze.java", filepath.Join(dir, "bo", "Maze.java")) != nil {
		t.Skip("links cannot be made here")
	}
	if rows, stderr := classRows(t, dir); rows["ada"] != "" || rows["bo"] == "" || !strings.Contains(stderr, "Maze.java: a link") {
		t.Error(rows, stderr)
	}
}

func TestSharedMethodsLookHandedOut(t *testing.T) {
	files := tree{}
	for _, name := range []string{"Library", "Maze", "Payroll"} {
		files["class/"+name+"/Own.java"], files["class/"+name+"/Weather.java"] = sampleText(t, name), sampleText(t, "Weather")
	}
	t.Chdir(folderOf(t, files))
	text, stderr := pageText(t, "--class", "class")
	expectPhrases(t, stderr, "look handed out")
	expectPhrases(t, text, "look handed out")
	expectPhrases(t, invoke("", "analyze", "--class", "--starter", "handout.zip", "class").stderr, "unpack the starter code")
	succeeds(t, "analyze", "--class", "--starter", styleSample("Weather"), "class")
}
