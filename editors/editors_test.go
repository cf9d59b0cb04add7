// Package editors tests the plugins in the real editors, against the real server.
package editors

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

// scratch holds what the tests share.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "traitlens"); err != nil {
		panic(err)
	}
	m.Run()
	_ = os.RemoveAll(scratch)
}

// needEditor starts every test here.
func needEditor(t *testing.T, program string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("it drives a real editor")
	}
	readSources()
	return testenv.Program(t, program)
}

// readSources ties Go's cache of test results to the sources, which only other programs read here.
var readSources = sync.OnceFunc(func() {
	_ = filepath.WalkDir(testenv.Root(), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && slices.Contains([]string{".git", "node_modules", "out", "dist"}, entry.Name()) && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	})
})

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return strings.TrimSpace(string(output))
}

// server builds the program, once.
func server(t *testing.T) string {
	t.Helper()
	path := filepath.Join(scratch, "bin", "traitlens")
	if _, err := os.Stat(path); err != nil {
		run(t, testenv.Root(), "go", "build", "-o", path, "./server/cmd/traitlens")
	}
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func sample(t *testing.T, name string) string {
	t.Helper()
	return read(t, testenv.Root("testdata", "styles", name))
}
