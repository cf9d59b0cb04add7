package project

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis"
)

// The reasons to skip a file that lie outside its text.
const (
	Unreadable analysis.SkipKind = "unreadable"
	Excluded   analysis.SkipKind = "excluded"
	FolderLink analysis.SkipKind = "link to a folder"
	Fault      analysis.SkipKind = "a fault in traitlens"
)

// File is a file to measure.
type File struct {
	Path   string
	Config *Config        // the settings nearest to it; never nil
	Skip   *analysis.Skip // set where the walk already knows that it cannot be measured
	Text   []byte         // when not nil, it stands in for what is on disk
}

// Finder lists Java files. The zero value is ready to use.
type Finder struct {
	// Starter takes the place of the starter code that any settings name.
	Starter *analysis.Starter
	// Warn gets each mistake in a settings file, and the defaults hold there. Without it, a mistake is an error.
	Warn func(error)
	// MaxEntries, if set, is the most files and folders to look at before giving up.
	MaxEntries int

	ignoreSettings bool
}

// Find lists the Java files in the paths, in path order and each once. A file that is named outright is
// taken whatever it is called. A walk leaves out what is hidden, excluded or build output, and follows no
// link to a folder. Only a named path that cannot be read is an error.
func (f Finder) Find(ctx context.Context, paths ...string) ([]File, error) {
	w := walk{Finder: f, configs: map[string]*Config{}, seen: map[string]bool{}}
	for _, path := range paths {
		if err := w.start(ctx, filepath.Clean(path)); err != nil {
			return nil, err
		}
	}
	for _, link := range w.links { // last, so that a file goes by its own name where the walk meets both
		w.follow(link)
	}
	slices.SortFunc(w.files, ByPath)
	return w.files, nil
}

// ByPath is path order.
func ByPath(a, b File) int { return strings.Compare(a.Path, b.Path) }

// Stream reads a file that can be read only once, such as standard input.
func (f Finder) Stream(path string, r io.Reader) (File, error) {
	config, err := f.Config(path)
	if err != nil {
		return File{}, err
	}
	file := File{Path: path, Config: config}
	return file, file.hold(r)
}

func (f *File) hold(r io.Reader) error {
	raw, err := ReadStream(r)
	if skip, ok := errors.AsType[*analysis.Skip](err); ok {
		f.Skip, err = skip, nil
	}
	f.Text = append([]byte{}, Decode(raw)...)
	return PathError(f.Path, err)
}

// Config gives the settings that Find would give to a file at path.
func (f Finder) Config(path string) (*Config, error) { return f.load(ConfigPath(path)) }

func (f Finder) load(path string) (*Config, error) {
	if f.ignoreSettings {
		return &Config{}, nil
	}
	loadStarter := LoadStarter
	if f.Starter != nil {
		loadStarter = func(string) (*analysis.Starter, error) { return f.Starter, nil }
	}
	config, err := loadConfig(path, loadStarter)
	if f.Starter != nil {
		config.Starter = f.Starter
	}
	if err != nil && f.Warn != nil {
		f.Warn(err)
		return config, nil
	}
	return config, err
}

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
	if err != nil {
		return PathError(path, err)
	}
	config, err := w.config(path)
	if err != nil {
		return err
	}
	file := File{Path: path, Config: config}
	if config.Excludes(path) {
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

// check makes sure that a named file opens. It reads a pipe at once, as there is no second chance.
func (f *File) check(info fs.FileInfo) error {
	opened, err := os.Open(f.Path)
	if err != nil {
		return PathError(f.Path, err)
	}
	defer func() { _ = opened.Close() }()
	if info.Mode().IsRegular() {
		return nil
	}
	return f.hold(opened)
}

func (w *walk) folder(ctx context.Context, dir, resolved string, config *Config) error {
	if err := ctx.Err(); err != nil || w.seen[resolved] {
		return err
	}
	entries, err := os.ReadDir(dir)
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
		case IsHidden(entry.Name()) || config.Excludes(file.Path):
		case entry.IsDir() && !isOutput(w.root, file.Path):
			if err := w.folder(ctx, file.Path, filepath.Join(resolved, entry.Name()), config); err != nil {
				return err
			}
		case entry.Type()&fs.ModeSymlink != 0:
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
	case !info.Mode().IsRegular():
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

func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
