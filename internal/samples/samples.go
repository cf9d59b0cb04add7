// Package samples reads the Java that the analysis is checked on: folders, PR-SOCO's programs and the JDK's sources.
package samples

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// File is one Java file.
type File struct {
	Name string
	Text []byte
}

// Folder reads the Java files below root. Finding none is an error.
func Folder(in fs.FS, root string) (files []File, err error) {
	err = fs.WalkDir(in, root, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".java") {
			var text []byte
			text, err = fs.ReadFile(in, path)
			files = append(files, File{path, text})
		}
		return err
	})
	if err == nil && files == nil {
		err = fmt.Errorf("no Java in %s", root)
	}
	return files, err
}

// PRSOCO reads that corpus's programs: those that declare a type, and the others.
func PRSOCO(dir string) (java, others []File, err error) {
	declaresType := regexp.MustCompile(`\b(class|interface|enum)\s+\w+[^{:;()]*\{`)
	paths, _ := filepath.Glob(filepath.Join(dir, "*", "[0-9]*.txt"))
	if paths == nil {
		return nil, nil, fmt.Errorf("no author's file in %s", dir)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, nil, err
		}
		text = bytes.ReplaceAll(bytes.ToValidUTF8(text, []byte("\uFFFD")), []byte("\uFEFF"), nil)
		for i, program := range bytes.Split(text, []byte(strings.Repeat("<", 20)+strings.Repeat(">", 21))) {
			file := File{fmt.Sprintf("%s-%d.java", strings.TrimSuffix(filepath.Base(path), ".txt"), i), program}
			if declaresType.Match(program) {
				java = append(java, file)
			} else if len(bytes.TrimSpace(program)) > 0 {
				others = append(others, file)
			}
		}
	}
	return java, others, nil
}

// JDK reads a folder of the src.zip that comes with a javac.
func JDK(javac, folder string) ([]File, error) {
	javac, err := filepath.EvalSymlinks(javac)
	if err != nil {
		return nil, err
	}
	archive, err := zip.OpenReader(filepath.Join(javac, "..", "..", "lib", "src.zip"))
	if err != nil {
		return nil, err
	}
	defer func() { _ = archive.Close() }()
	return Folder(archive, folder)
}
