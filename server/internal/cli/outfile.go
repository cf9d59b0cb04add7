package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/server/internal/project"
)

// checkOut is checkTarget for a page, whose inputs include the model and the cohort.
func checkOut(out string, flags *inputFlags, files []project.File) error {
	inputs := append(flags.pathsRead(files), flags.model, flags.against)
	for _, file := range files {
		inputs = append(inputs, file.Config.Against.Path)
	}
	return checkTarget(out, "report.html", inputs)
}

// pathsRead gives what measuring files opens.
func (f *inputFlags) pathsRead(files []project.File) []string {
	paths := []string{f.starter}
	for _, file := range files {
		paths = append(paths, file.Path, file.Config.Path, file.Config.StarterPath)
	}
	return paths
}

// checkTarget refuses, before any work is done, a place where a result would replace source code or an input.
func checkTarget(out, example string, inputs []string) error {
	target, _ := filepath.EvalSymlinks(out)
	if project.IsJava(out) || project.IsJava(target) {
		return fmt.Errorf("--out %s is a Java file; name the file to write, such as %s", out, example)
	}
	existing, err := os.Stat(out)
	if err != nil {
		if folder, err := os.Stat(filepath.Dir(out)); err != nil || !folder.IsDir() {
			return fmt.Errorf("--out %s: there is no folder %s", out, filepath.Dir(out))
		}
		return nil
	}
	if existing.IsDir() {
		return fmt.Errorf("--out %s is a folder; name the file to write, such as %s", out, filepath.Join(out, example))
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(inputs))) {
		if input, err := os.Stat(path); err == nil && os.SameFile(input, existing) {
			return fmt.Errorf("--out %s is one of the inputs; name another file", out)
		}
	}
	return nil
}

// checkPlace spares the wait for a model that could not be saved.
func checkPlace(path string) error {
	if info, err := os.Stat(path); path == "" || err == nil && info.IsDir() {
		return fmt.Errorf("--out must name a file, and %q is not one", path)
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("%s: there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}

// checkNotCorpus refuses to put a model in the place of source code, or of a corpus's labels, ratings or programs.
func checkNotCorpus(out string, corpora []string) error {
	target, _ := filepath.EvalSymlinks(out) // "" if there is no such file yet
	isData := slices.Contains([]string{".txt", ".csv", ".tsv"}, strings.ToLower(filepath.Ext(target)))
	inCorpus := slices.ContainsFunc(corpora, func(dir string) bool {
		resolved, _ := filepath.EvalSymlinks(dir)
		return project.Contains(dir, out) || project.Contains(resolved, target)
	})
	if project.IsJava(target) || isData && inCorpus {
		return fmt.Errorf("--out %s would replace code or a file of the corpus; name the file to write, such as model.json", out)
	}
	return nil
}

func saveModel(path string, m interface{ Marshal() ([]byte, error) }) error {
	file, err := m.Marshal()
	if err != nil {
		return err
	}
	return project.WriteFile(path, file)
}
