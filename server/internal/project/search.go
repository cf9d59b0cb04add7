package project

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis"
)

// search is one call of Find. It adds to a walk what only the disk has: links, and settings in any folder.
type search struct {
	Finder
	configs map[string]*Config // by the path of their file
	seen    map[string]bool    // files and folders, by their real paths
	files   []File
	links   []File
}

func (s *search) config(path string) (*Config, error) {
	path = ConfigPath(path)
	if config, ok := s.configs[path]; ok {
		return config, nil
	}
	config, err := s.load(path)
	s.configs[path] = config
	return config, err
}

func (s *search) start(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if err != nil && strings.ContainsAny(path, "*?") {
		return fmt.Errorf("%s: no file matches this pattern", path)
	} else if err != nil {
		return PathError(path, err)
	}
	config, err := s.config(path)
	if err != nil {
		return err
	}
	file := File{Path: path, Config: config}
	if config.excludes(path, info.IsDir()) {
		file.Skip = ExcludedBySettings
	} else if info.IsDir() {
		return s.folder(ctx, path, config)
	} else if err := file.check(info); err != nil {
		return err
	}
	s.add(file, realPath(path))
	return nil
}

func (s *search) folder(ctx context.Context, path string, config *Config) error {
	folder, resolved := s.open(path), OnDisk(realPath(path))
	return (&walk{
		Folder: folder, maxEntries: s.MaxEntries,
		enter: func(dir string, entries []fs.DirEntry, config *Config) (*Config, error) {
			if s.seen[resolved.PathOf(dir)] {
				return nil, fs.SkipDir
			}
			s.seen[resolved.PathOf(dir)] = true
			if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ConfigName }) {
				return s.config(folder.PathOf(dir))
			}
			return config, nil
		},
		visit: func(name string, kind fs.FileMode, file File) {
			switch {
			case !kind.IsDir() && kind&(fs.ModeSymlink|fs.ModeIrregular) != 0: // on Windows, a junction or a file in OneDrive
				s.links = append(s.links, file)
			case file.Skip != nil || kind.IsRegular() && IsJava(name):
				s.add(file, resolved.PathOf(name))
			}
		},
	}).folder(ctx, ".", config)
}

// follow takes a link to a Java file. One to a folder could lead anywhere, so it is only reported.
func (s *search) follow(link File) {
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
	s.add(link, realPath(link.Path))
}

func (s *search) add(file File, resolved string) {
	if !s.seen[resolved] {
		s.seen[resolved] = true
		s.files = append(s.files, file)
	}
}
