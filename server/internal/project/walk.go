package project

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis"
)

type walk struct {
	Finder
	root    string
	configs map[string]*Config // by the path of their file
	seen    map[string]bool    // files and folders, by their real paths
	entries int
	files   []File
	links   []File
}

func (w *walk) config(path string) (*Config, error) {
	path = ConfigPath(path)
	if config, ok := w.configs[path]; ok {
		return config, nil
	}
	config, err := w.load(path)
	w.configs[path] = config
	return config, err
}

func (w *walk) start(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if err != nil && strings.ContainsAny(path, "*?") {
		return fmt.Errorf("%s: no file matches this pattern", path)
	} else if err != nil {
		return PathError(path, err)
	}
	config, err := w.config(path)
	if err != nil {
		return err
	}
	file := File{Path: path, Config: config}
	if config.excludes(path, info.IsDir()) {
		file.Skip = &analysis.Skip{Kind: Excluded, Detail: "by " + ConfigName}
	} else if info.IsDir() {
		w.root = path
		return w.folder(ctx, path, realPath(path), config)
	} else if err := file.check(info); err != nil {
		return err
	}
	w.add(file, realPath(path))
	return nil
}

func (w *walk) folder(ctx context.Context, dir, resolved string, config *Config) error {
	if err := ctx.Err(); err != nil || w.seen[resolved] {
		return err
	}
	entries, err := w.readDir(dir)
	if err != nil {
		if dir == w.root {
			return PathError(dir, err)
		}
		w.add(File{Path: dir, Config: config, Skip: unreadable(err)}, resolved)
		return nil
	}
	w.seen[resolved] = true
	if w.entries += len(entries); w.MaxEntries > 0 && w.entries > w.MaxEntries {
		return fmt.Errorf("%s: more than %d files and folders", w.root, w.MaxEntries)
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ConfigName }) {
		if config, err = w.config(dir); err != nil {
			return err
		}
	}
	for _, entry := range entries {
		file := File{Path: filepath.Join(dir, entry.Name()), Config: config}
		switch {
		case IsHidden(entry.Name()) || config.excludes(file.Path, entry.IsDir()):
		case entry.IsDir() && !isOutput(w.root, file.Path):
			if err := w.folder(ctx, file.Path, filepath.Join(resolved, entry.Name()), config); err != nil {
				return err
			}
		case !entry.IsDir() && entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0: // on Windows, a junction or a file in OneDrive
			w.links = append(w.links, file)
		case entry.Type().IsRegular() && IsJava(entry.Name()):
			w.add(file, filepath.Join(resolved, entry.Name()))
		}
	}
	return nil
}

// follow takes a link to a Java file. One to a folder could lead anywhere, so it is only reported.
func (w *walk) follow(link File) {
	info, err := os.Stat(link.Path)
	switch {
	case err == nil && info.IsDir():
		link.Skip = &analysis.Skip{Kind: FolderLink, Detail: "name it to measure it"}
	case !IsJava(link.Path):
		return
	case err != nil:
		link.Skip = unreadable(err)
	case !IsPlainFile(info.Mode()):
		return
	}
	w.add(link, realPath(link.Path))
}

func (w *walk) add(file File, resolved string) {
	if !w.seen[resolved] {
		w.seen[resolved] = true
		w.files = append(w.files, file)
	}
}
