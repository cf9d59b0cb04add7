package project

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestWriteFileKeepsModeAndLink(t *testing.T) {
	dir := unpack(t, "-- real/A.java --\nold\n")
	target, link := filepath.Join(dir, "real", "A.java"), filepath.Join(dir, "Link.java")
	symlink(t, target, link)
	if err := os.Chmod(target, 0o750); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(target)
	if err := WriteFile(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(target)
	after, _ := os.Stat(target)
	left, _ := os.ReadDir(filepath.Dir(target))
	if _, err := os.Readlink(link); err != nil || string(text) != "new" || after.Mode() != before.Mode() || len(left) != 1 {
		t.Errorf("link %v, text %q, mode %v, %d files", err, text, after.Mode(), len(left))
	}
}

func TestWriteFileGivesANewFileTheUsualMode(t *testing.T) {
	dir := t.TempDir()
	ours, usual := filepath.Join(dir, "ours"), filepath.Join(dir, "usual")
	if err := errors.Join(WriteFile(ours, []byte("x")), os.WriteFile(usual, nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	got, _ := os.Stat(ours)
	want, _ := os.Stat(usual)
	if got.Mode() != want.Mode() {
		t.Errorf("mode %v, not %v", got.Mode(), want.Mode())
	}
	for _, path := range []string{dir, filepath.Join(dir, "no", "folder")} {
		if err := WriteFile(path, nil); err == nil || !strings.HasPrefix(err.Error(), path+": ") {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// mustWrite also checks that the file then holds the text, and that nothing is left beside it.
func mustWrite(t *testing.T, path, text string) {
	t.Helper()
	before, _ := os.ReadDir(filepath.Dir(path))
	err := WriteFile(path, []byte(text))
	after, _ := os.ReadDir(filepath.Dir(path))
	if saved, _ := os.ReadFile(path); err != nil || string(saved) != text || len(after) != len(before) {
		t.Fatalf("saved %q beside %v: %v", saved, after, err)
	}
}

func TestWriteFileKeepsHardLinks(t *testing.T) {
	dir := unpack(t, "-- A.java --\nold\n")
	path, link := filepath.Join(dir, "A.java"), filepath.Join(dir, "B.java")
	if err := os.Link(path, link); err != nil {
		t.Skipf("no hard links here: %v", err)
	}
	for _, text := range []string{"longer than before", "short", ""} {
		mustWrite(t, path, text)
		if linked, _ := os.ReadFile(link); string(linked) != text {
			t.Errorf("the link has %q, not %q", linked, text)
		}
	}
}

// onFullDisk is a file that cannot grow past room.
type onFullDisk struct {
	*os.File
	room int
}

func (f onFullDisk) WriteAt(data []byte, at int64) (int, error) {
	n, err := f.File.WriteAt(data[:min(len(data), f.room)], at)
	if n < len(data) {
		err = syscall.ENOSPC
	}
	return n, err
}

func TestAFailedOverwriteIsUndone(t *testing.T) {
	for room, undone := range map[int]bool{6: true, 2: false} {
		path := filepath.Join(unpack(t, "-- A.java --\nold\n"), "A.java")
		file, err := os.OpenFile(path, os.O_RDWR, 0)
		if err != nil {
			t.Fatal(err)
		}
		err = errors.Join(overwrite(onFullDisk{file, room}, []byte("far too long")), file.Close())
		left, _ := os.ReadFile(path)
		if !errors.Is(err, syscall.ENOSPC) || errors.Is(err, errHalfWritten) == undone || undone && string(left) != "old\n" {
			t.Errorf("with room for %d bytes: left %q: %v", room, left, err)
		}
	}
}
