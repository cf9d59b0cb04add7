// Package dataset reads collections of many people's code: labelled corpora, and a class's submissions.
package dataset

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/server/internal/project"
)

// Class is a folder with a folder in it for each student.
type Class struct {
	Submissions []Submission
	// Strays counts the files that are in no Submission's Files, by reason. Hidden files are not counted.
	Strays map[string]int
}

// Submission is one student's folder.
type Submission struct {
	Path  string
	Files []project.File
}

// FindClass lists the submissions in a folder.
func FindClass(ctx context.Context, f project.Finder, dir string) (*Class, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, project.PathError(dir, err)
	}
	if _, err := (project.Finder{Starter: f.Starter}).Config(dir); err != nil {
		return nil, err // the instructor's own settings are never passed over with a warning
	}
	class := &Class{Strays: map[string]int{}}
	var folders []string
	var closed []project.File // Find would stop at these
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if project.IsHidden(entry.Name()) || entry.Name() == "__MACOSX" { // what macOS adds to an archive
			continue
		}
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			class.Strays[strayReason(path, "outside any submission's folder")]++
			continue
		}
		class.Submissions = append(class.Submissions, Submission{Path: path})
		if _, err := os.ReadDir(path); err != nil {
			closed = append(closed, project.UnreadableFile(path, err))
		} else {
			folders = append(folders, path)
		}
	}
	files, err := f.Find(ctx, folders...) // in one walk, so that shared settings and starter code are read once
	if err != nil {
		return nil, err
	}
	class.deal(dir, append(files, closed...))
	return class, nil
}

func (c *Class) deal(dir string, files []project.File) {
	byFolder, found := map[string][]project.File{}, map[string]bool{}
	for _, file := range files {
		relative, _ := filepath.Rel(dir, file.Path)
		folder, _, _ := strings.Cut(relative, string(filepath.Separator))
		byFolder[folder], found[file.Path] = append(byFolder[folder], file), true
	}
	for i := range c.Submissions {
		submission := &c.Submissions[i]
		submission.Files = byFolder[filepath.Base(submission.Path)]
		// The separator makes the walk enter a folder that is a link.
		_ = filepath.WalkDir(submission.Path+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || found[path]:
			case project.IsHidden(entry.Name()) && entry.IsDir():
				return fs.SkipDir
			case !project.IsHidden(entry.Name()) && !entry.IsDir():
				c.Strays[strayReason(path, "build output, excluded, or a link to another file")]++
			}
			return nil
		})
	}
}

func strayReason(path, ofJava string) string {
	switch {
	case project.IsJava(path):
		return ofJava
	case slices.Contains([]string{".zip", ".jar", ".tar", ".gz", ".tgz", ".rar", ".7z"}, strings.ToLower(filepath.Ext(path))):
		return "an archive, which is not unpacked"
	}
	return "not a .java file"
}
