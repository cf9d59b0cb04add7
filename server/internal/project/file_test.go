package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
)

func measureBytes(t *testing.T, raw []byte) *analysis.Result {
	t.Helper()
	path := filepath.Join(t.TempDir(), "A.java")
	if err := os.WriteFile(path, raw, 0o600); err != nil {
		t.Fatal(err)
	}
	return File{Path: path, Config: &Config{}}.Measure()
}

func TestFilesThatCannotBeReadAreSkipped(t *testing.T) {
	if skip := measureBytes(t, make([]byte, analysis.MaxBytes+1)).Skipped; skip == nil || skip.Kind != analysis.OverLimit {
		t.Errorf("too large: %v", skip)
	}
	if skip := (File{Load: func() ([]byte, error) { return nil, nil }}).Measure().Skipped; skip == nil || skip.Kind != Fault {
		t.Errorf("a panic, here from missing settings: %v", skip)
	}
	dir := unpack(t, "-- A.java --\nclass A {}\n-- B.java --\nclass B {}\n")
	files, _ := Finder{}.Find(t.Context(), dir)
	if err := os.Remove(files[0].Path); err != nil {
		t.Fatal(err)
	}
	if gone := files[0].Measure().Skipped; gone == nil || gone.Kind != Unreadable || strings.Contains(gone.Detail, dir) {
		t.Errorf("vanished: %v", gone)
	}
}
