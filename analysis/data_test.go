package analysis

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

// sample is a Java file from outside the project.
type sample struct {
	name string
	text []byte
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func javaFiles(t testing.TB, files fs.FS, root string) (samples []sample) {
	t.Helper()
	err := fs.WalkDir(files, root, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".java") {
			var text []byte
			text, err = fs.ReadFile(files, path)
			samples = append(samples, sample{path, text})
		}
		return err
	})
	if err != nil || len(samples) == 0 {
		t.Fatalf("no Java in %s: %v", root, err)
	}
	return samples
}

func dataSet(t testing.TB, path string) []sample {
	return javaFiles(t, os.DirFS(testenv.Data(t)), path)
}

// ownSamples need nothing from outside.
func ownSamples(t testing.TB) []sample {
	root := os.DirFS(testenv.Root())
	return append(javaFiles(t, root, "analysis/testdata/cases"), javaFiles(t, root, "testdata")...)
}

// corpusPrograms gives PR-SOCO's programs: those that declare a type, and the others.
func corpusPrograms(t testing.TB) (java, others []sample) {
	declaresType := regexp.MustCompile(`\b(class|interface|enum)\s+\w+[^{:;()]*\{`)
	paths, _ := filepath.Glob(filepath.Join(testenv.Data(t, "pr-soco"), "*", "[0-9]*.txt"))
	for _, path := range paths {
		text := bytes.ReplaceAll(bytes.ToValidUTF8(read(t, path), []byte("\uFFFD")), []byte("\uFEFF"), nil)
		for i, program := range bytes.Split(text, []byte(strings.Repeat("<", 20)+strings.Repeat(">", 21))) {
			s := sample{fmt.Sprintf("%s-%d.java", strings.TrimSuffix(filepath.Base(path), ".txt"), i), program}
			if declaresType.Match(program) {
				java = append(java, s)
			} else if len(bytes.TrimSpace(program)) > 0 {
				others = append(others, s)
			}
		}
	}
	return java, others
}

// jdkSources reads a folder of the src.zip that comes with the javac on PATH.
func jdkSources(t testing.TB, folder string) []sample {
	javac, err := filepath.EvalSymlinks(testenv.Program(t, "javac"))
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.OpenReader(filepath.Join(javac, "..", "..", "lib", "src.zip"))
	if err != nil {
		testenv.Missing(t, "it needs the JDK's sources: %v", err)
	}
	defer func() { _ = archive.Close() }()
	return javaFiles(t, archive, folder)
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads a whole data set")
	}
}
