package project

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

// unpack writes an archive's files into a new folder.
func unpack(t *testing.T, archive string) string {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func symlink(t *testing.T, target, link string) {
	t.Helper()
	if err := os.Symlink(target, link); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
}

// listed gives what Find lists, relative to dir, with the kind of each skip.
func listed(t *testing.T, dir string, paths ...string) []string {
	t.Helper()
	files, err := Finder{}.Find(t.Context(), paths...)
	if err != nil {
		t.Fatal(err)
	}
	return namesOf(dir, files)
}

func namesOf(dir string, files []File) (names []string) {
	for _, file := range files {
		name, _ := filepath.Rel(dir, file.Path)
		if file.Skip != nil {
			name += ": " + string(file.Skip.Kind)
		}
		names = append(names, filepath.ToSlash(name))
	}
	return names
}

func TestWalkTakesSourcesAndLeavesOutTheRest(t *testing.T) {
	const archive = `
-- A.java --
-- LOUD.JAVA --
-- mis tareas/Año.java --
-- notes.txt --
-- A.java.bak --
-- ._A.java --
-- .git/Hidden.java --
-- node_modules/x/Fetched.java --
-- build/generated/com/acme/Made.java --
package com.acme;
-- target/Made.java --
-- out/production/build/Made.java --
package build;
-- com/acme/build/Tool.java --
/* A licence. */ package com.acme.build;
-- com/acme/target/deep/Aim.java --
package com.acme.target.deep;
-- src/main/java/out/NoPackageLine.java --
-- src/app/build.gradle --
-- src/app/build/Made.java --
-- folder.java/Inner.java --
`
	dir := unpack(t, archive)
	want := []string{
		"A.java", "LOUD.JAVA", "com/acme/build/Tool.java", "com/acme/target/deep/Aim.java",
		"folder.java/Inner.java", "mis tareas/Año.java", "src/main/java/out/NoPackageLine.java",
	}
	if diff := cmp.Diff(want, listed(t, dir, dir)); diff != "" {
		t.Error(diff)
	}
	tree := new(Tree)
	for _, file := range txtar.Parse([]byte(archive)).Files {
		tree.Add(file.Name, int64(len(file.Data)), func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(file.Data)), nil })
	}
	if err := fstest.TestFS(tree, want...); err != nil {
		t.Error(err)
	}
	found, err := Folder{tree, "nowhere"}.List(t.Context(), &Config{}, 0)
	if diff := cmp.Diff(want, namesOf("nowhere", found.Java)); err != nil || diff != "" {
		t.Errorf("off the disk: %v %s", err, diff)
	}
	// The editor asks about one file at a time, and must get the walk's answer.
	for _, file := range txtar.Parse([]byte(archive)).Files {
		path := filepath.Join(dir, file.Name)
		walked := strings.Contains("|"+strings.Join(want, "|")+"|", "|"+file.Name+"|")
		if taken := IsJava(path) && !LeftOut(dir, path); taken != walked {
			t.Errorf("%s: taken alone %v, by the walk %v", file.Name, taken, walked)
		}
	}
	if !LeftOut(filepath.Join(dir, "com"), filepath.Join(dir, "A.java")) {
		t.Error("a file outside the root is taken")
	}
}

func TestWhatIsNamedIsTakenOnce(t *testing.T) {
	dir := unpack(t, "-- build/A.java --\n-- .hidden/B.java --\n-- C.txt --\n")
	at := func(name string) string { return filepath.Join(dir, name) }
	got := listed(t, dir, at("build"), at("C.txt"), at(".hidden"), at("build/A.java"), at("build"))
	if diff := cmp.Diff([]string{".hidden/B.java", "C.txt", "build/A.java"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestLinksNeitherLoopNorCountTwice(t *testing.T) {
	dir := unpack(t, "-- root/b/Real.java --\n-- elsewhere/Far.java --\n-- elsewhere/Other.java --\n")
	root := filepath.Join(dir, "root")
	for link, target := range map[string]string{
		"b/loop": "..", "Alias.java": "b/Real.java", "Far.java": "../elsewhere/Far.java",
		"Self.java": "Self.java", "Dangling.java": "gone", "away": "../elsewhere",
	} {
		symlink(t, target, filepath.Join(root, link))
	}
	want := []string{"Dangling.java: unreadable", "Far.java", "Self.java: unreadable", "away: link to a folder", "b/Real.java"}
	if diff := cmp.Diff(want, listed(t, root, root)); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]string{"away/Far.java", "away/Other.java"}, listed(t, root, filepath.Join(root, "away"))); diff != "" {
		t.Errorf("a link that is named: %s", diff)
	}
}

func TestWalkRefuses(t *testing.T) {
	dir := unpack(t, "-- a/A.java --\n-- a/B.java --\n-- a/C.java --\n")
	if _, err := (Finder{}).Find(t.Context(), filepath.Join(dir, "nope")); err == nil || !strings.Contains(err.Error(), "nope: ") {
		t.Errorf("a missing path: %v", err)
	}
	if _, err := (Finder{MaxEntries: 3}).Find(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "more than 3") {
		t.Errorf("too many entries: %v", err)
	}
}

// inOneDrive is an entry as Go reports it on Windows: OneDrive's files and folders are irregular, and so is a junction.
type inOneDrive struct{ fs.DirEntry }

func (e inOneDrive) Type() fs.FileMode { return e.DirEntry.Type()&fs.ModeDir | fs.ModeIrregular }

type oneDrive struct{ disk }

func (d oneDrive) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := d.disk.ReadDir(name)
	for i := range entries {
		entries[i] = inOneDrive{entries[i]}
	}
	return entries, err
}

func TestWalkTakesFilesInOneDrive(t *testing.T) {
	dir := unpack(t, "-- root/A.java --\n-- root/notes.txt --\n-- root/b/B.java --\n-- root/build/Made.java --\n-- away/C.java --\n")
	symlink(t, "../away", filepath.Join(dir, "root", "junction"))
	files, err := Finder{open: func(dir string) Folder { return Folder{oneDrive{disk(dir)}, dir} }}.Find(t.Context(), filepath.Join(dir, "root"))
	want := []string{"root/A.java", "root/b/B.java", "root/junction: link to a folder"}
	if diff := cmp.Diff(want, namesOf(dir, files)); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if !IsPlainFile(fs.ModeIrregular|0o666) || IsPlainFile(fs.ModeIrregular|fs.ModeDir) || IsPlainFile(fs.ModeNamedPipe) {
		t.Error("IsPlainFile must take a file in OneDrive, and no folder or pipe")
	}
}
