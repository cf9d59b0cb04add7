package project

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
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
	if os.SameFile(before, after) {
		t.Error("it was written in place, so a crash would have cut it short")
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
