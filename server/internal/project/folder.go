package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Folder is a folder wherever it is kept: on disk, in an archive or in a revision.
type Folder struct {
	FS fs.FS
	// Path is where it stands, or would stand if it were on disk. It names the files, and exclude is matched against it.
	Path string
}

// OnDisk gives the folder at a path.
func OnDisk(path string) Folder { return Folder{disk(path), path} }

// PathOf gives the path of a name in the folder's FS.
func (f Folder) PathOf(name string) string { return filepath.Join(f.Path, filepath.FromSlash(name)) }

// Sub gives a folder within this one.
func (f Folder) Sub(name string) Folder { return Folder{sub{f.FS, name + "/"}, f.PathOf(name)} }

// ReadRaw gives a file's bytes, as the function ReadRaw does.
func (f Folder) ReadRaw(name string) ([]byte, error) {
	file, err := f.FS.Open(name)
	if err != nil {
		return nil, PathError(f.PathOf(name), err)
	}
	raw, err := readAndClose(file)
	return raw, PathError(f.PathOf(name), err)
}

// disk and sub are os.DirFS and fs.Sub, but for names that are not UTF-8 too.
type (
	disk string
	sub  struct {
		parent fs.FS
		prefix string
	}
)

func (d disk) path(name string) string                    { return filepath.Join(string(d), filepath.FromSlash(name)) }
func (d disk) Open(name string) (fs.File, error)          { return os.Open(d.path(name)) }
func (d disk) Stat(name string) (fs.FileInfo, error)      { return os.Stat(d.path(name)) }
func (d disk) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(d.path(name)) }

func (s sub) name(name string) string                    { return strings.TrimSuffix(s.prefix+name, "/.") }
func (s sub) Open(name string) (fs.File, error)          { return s.parent.Open(s.name(name)) }
func (s sub) Stat(name string) (fs.FileInfo, error)      { return fs.Stat(s.parent, s.name(name)) }
func (s sub) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(s.parent, s.name(name)) }
