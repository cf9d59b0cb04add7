// Package dataset reads collections of many people's code: labelled corpora, rated snippets, and a class's submissions.
package dataset

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/traitlens/traitlens/server/internal/project"
)

// Class is the submissions in a folder or a zip, as a course system or an instructor laid them out.
type Class struct {
	Path string
	// Config is the instructor's settings, which hold for every submission.
	Config      *project.Config
	Submissions []Submission // by name
	// Strays counts the files that are in no submission, by reason. Hidden files are not counted.
	Strays map[string]int

	level *level
	open  []io.Closer
	large sync.Mutex // held by the one submission that may have large archives in memory
}

// NoOnesCode is the reason in Strays for a Java file.
const NoOnesCode = "outside any submission's folder"

// Submission is what one student or group sent in. Class.Read gives its files.
type Submission struct {
	// Name is for people to read, and distinct within the class. It is a student's text, and no safe name for a file.
	Name string

	id    string
	parts []part
}

// OpenClass lists the submissions in a folder or a zip. The caller closes the class.
func OpenClass(f project.Finder, path string) (_ *Class, err error) {
	c := &Class{Path: filepath.Clean(path), Strays: map[string]int{}}
	defer func() {
		if err != nil {
			c.Close()
		}
	}()
	info, err := os.Stat(c.Path)
	if err != nil {
		return nil, project.PathError(c.Path, err)
	}
	if c.Config, err = f.Config(c.Path); err != nil {
		return nil, err
	}
	if info.IsDir() {
		c.level, err = readLevel(project.OnDisk(c.Path))
	} else if !project.IsPlainFile(info.Mode()) || archiveKind(c.Path) == "" {
		err = fmt.Errorf("%s: not a folder or a zip file", c.Path)
	} else {
		c.level, err = c.enter(project.OnDisk(filepath.Dir(c.Path)), part{entry: filepath.Base(c.Path)})
	}
	if err != nil {
		return nil, err
	}
	if err := c.unwrap(); err != nil {
		return nil, err
	}
	if err := c.level.checkLayout(); err != nil {
		return nil, err
	}
	c.list()
	return c, nil
}

// Close lets go of the download.
func (c *Class) Close() {
	for _, file := range c.open {
		_ = file.Close()
	}
}

// enter reads the level within a folder or a zip that may hold the whole class.
func (c *Class) enter(in project.Folder, p part) (*level, error) {
	if p.isFolder {
		return readLevel(in.Sub(p.entry))
	}
	tree, err := c.openDownload(in, p.entry)
	if err != nil {
		return nil, project.PathError(in.PathOf(p.entry), err)
	}
	return readLevel(project.Folder{FS: tree, Path: in.PathOf(p.entry)})
}

func (c *Class) openDownload(in project.Folder, name string) (*project.Tree, error) {
	if err := unsupported(name); err != nil {
		return nil, err
	}
	file, err := in.FS.Open(name)
	if err != nil {
		return nil, err
	}
	c.open = append(c.open, file)
	if len(c.open) > maxWrappingZips {
		return nil, overLimit("a download in zips more than %d deep", maxWrappingZips)
	}
	return openZipFile(file, maxClassEntries)
}

// unwrap goes down through wrappers, if they lead to submissions and not to one student's code.
func (c *Class) unwrap() error {
	inner := c.level
	for range maxFolderDepth {
		wrapper, isWrapped := inner.only()
		if !isWrapped || inner.isProject() {
			break
		}
		var err error
		if inner, err = c.enter(inner.Folder, wrapper); err != nil {
			return err
		}
	}
	if _, named := inner.system(); named > 0 || len(inner.withCode()) > max(1, inner.looseJava()) && !inner.isProject() {
		c.level = inner
	}
	return nil
}

func (c *Class) list() {
	var names map[string]string
	if system, _ := c.level.system(); system == gradescope {
		names = submitters(c.level.FS)
	}
	for _, who := range c.level.owners {
		c.Submissions = append(c.Submissions, Submission{cmp.Or(names[who.name], who.name), who.id, c.level.parts[who]})
	}
	nameApart(c.Submissions)
	sortNumerically(c.Submissions, func(s Submission) string { return strings.ToLower(s.Name) })
	for _, name := range c.level.strays {
		if name != gradescopeMetadata {
			c.Strays[strayReason(name, NoOnesCode)]++
		}
	}
}

func strayReason(name, ofJava string) string {
	if project.IsJava(name) {
		return ofJava
	}
	return "not a .java file"
}

// Inputs gives what reading the class may open on disk, so that no result replaces it.
func (c *Class) Inputs() []project.File {
	inputs := []project.File{{Path: c.Path, Config: c.Config}}
	found, _ := project.OnDisk(c.Path).List(context.Background(), &project.Config{}, 0) // a zip lists nothing
	for _, name := range found.Others {
		if archiveKind(name) != "" || filepath.Base(name) == gradescopeMetadata {
			inputs = append(inputs, project.File{Path: filepath.Join(c.Path, name), Config: c.Config})
		}
	}
	return append(inputs, found.Java...)
}
