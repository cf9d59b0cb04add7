// Package testenv finds what tests need from outside the repository.
// A test without it is skipped with the reason, except in CI, where it fails.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Missing ends a test that cannot run here.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	reason := fmt.Sprintf(format, args...)
	if os.Getenv("CI") != "" {
		t.Fatalf("this test must run in CI, but %s", reason)
	}
	t.Skip(reason)
}

// Root is a path in the repository.
func Root(path ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "..", "..", "..", filepath.Join(path...))
}

// Data is a path in the data sets, which lie beside the repository in shared/data.
func Data(t testing.TB, path ...string) string {
	t.Helper()
	found := Root("..", "shared", "data", filepath.Join(path...))
	if _, err := os.Stat(found); err != nil {
		Missing(t, "it needs the data in %s (see CONTRIBUTING.md)", found)
	}
	return found
}

// Program is the path of a program on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	found, err := exec.LookPath(name)
	if err != nil {
		Missing(t, "it needs %s on PATH", name)
	}
	return found
}
