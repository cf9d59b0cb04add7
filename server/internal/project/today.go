package project

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
)

// Today is a file or a folder on disk whose settings hold for its earlier versions too, so that they compare.
type Today struct {
	Path string
	// Dir is Path, or for a file its folder. File is then its name there.
	Dir, File string
	Config    *Config

	search
	folders map[string]*Config // by name in Dir
}

// Today reads the settings of a path.
func (f Finder) Today(path string) (*Today, error) {
	path = filepath.Clean(path)
	info, err := os.Stat(path)
	if err != nil {
		return nil, PathError(path, err)
	}
	t := &Today{Path: path, Dir: path, search: search{Finder: f, configs: map[string]*Config{}}, folders: map[string]*Config{}}
	if !info.IsDir() {
		t.Dir, t.File = filepath.Dir(path), filepath.Base(path)
	}
	t.Config, err = t.config(path)
	return t, err
}

// List gives the Java files in an earlier version of Dir, at the paths that they would have today.
func (t *Today) List(ctx context.Context, earlier fs.FS) ([]File, error) {
	found, err := t.Walk(earlier).list(ctx, ".", t.Config)
	return found.Java, err
}

// Walk is List one folder at a time, for a caller that knows some of them already.
type Walk struct{ walk }

// Walk starts one through an earlier version of Dir.
func (t *Today) Walk(earlier fs.FS) *Walk {
	w := &Walk{walk{Folder: Folder{earlier, t.Dir}, maxEntries: t.MaxEntries}}
	w.enter = func(dir string, _ []fs.DirEntry, _ *Config) (config *Config, err error) {
		if t.folders[dir] == nil {
			t.folders[dir], err = t.config(w.PathOf(dir))
		}
		return t.folders[dir], err
	}
	return w
}

// Level gives the Java files in one folder, and names the folders in it that List would enter.
func (w *Walk) Level(ctx context.Context, dir string) (files []File, below []string, err error) {
	w.leave = func(dir string) { below = append(below, dir) }
	found, err := w.list(ctx, dir, new(Config))
	return found.Java, below, err
}

// Entries is the number of files and folders that were counted so far.
func (w *Walk) Entries() int { return w.entries }
