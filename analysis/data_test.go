package analysis_test

import (
	"errors"
	"io/fs"
	"os"
	"testing"

	"github.com/traitlens/traitlens/internal/samples"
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

func samplesOf(t testing.TB, files []samples.File, err error) (all []sample) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		all = append(all, sample{file.Name, file.Text})
	}
	return all
}

func javaFiles(t testing.TB, in fs.FS, root string) []sample {
	files, err := samples.Folder(in, root)
	return samplesOf(t, files, err)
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
	javaFiles, otherFiles, err := samples.PRSOCO(testenv.Data(t, "pr-soco"))
	return samplesOf(t, javaFiles, err), samplesOf(t, otherFiles, nil)
}

// jdkSources reads a folder of the src.zip that comes with the javac on PATH.
func jdkSources(t testing.TB, folder string) []sample {
	files, err := samples.JDK(testenv.Program(t, "javac"), folder)
	if errors.Is(err, fs.ErrNotExist) {
		testenv.Missing(t, "it needs the JDK's sources: %v", err)
	}
	return samplesOf(t, files, err)
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads a whole data set")
	}
}
