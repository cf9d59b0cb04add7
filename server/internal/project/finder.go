package project

import (
	"context"
	"io"
	"path/filepath"
	"slices"
)

// Finder lists Java files. The zero value is ready to use.
type Finder struct {
	// Starter takes the place of the starter code that any settings name.
	Starter *Starter
	// Warn gets the first mistake in each settings file, whose valid settings hold. Without it, a mistake is an error.
	Warn func(error)
	// Load, if set, gives the settings in the file at a path, or the defaults for "", in place of reading them.
	Load func(path string) *Config
	// MaxEntries, if set, is the most files and folders to look at before giving up.
	MaxEntries int

	ignoreSettings bool
	open           func(path string) Folder // nil for OnDisk
}

// Find lists the Java files in the paths, in path order and each once. A file that is named outright is
// taken whatever it is called. A walk leaves out what is hidden, excluded or build output, and follows no
// link to a folder. Only a named path that cannot be read is an error.
func (f Finder) Find(ctx context.Context, paths ...string) ([]File, error) {
	s := search{Finder: f, configs: map[string]*Config{}, seen: map[string]bool{}}
	if s.open == nil {
		s.open = OnDisk
	}
	for _, path := range paths {
		if err := s.start(ctx, filepath.Clean(path)); err != nil {
			return nil, err
		}
	}
	for _, link := range s.links { // last, so that a file goes by its own name where the walk meets both
		s.follow(link)
	}
	slices.SortFunc(s.files, ByPath)
	return s.files, nil
}

// ByPath is path order.
func ByPath(a, b File) int { return ComparePaths(a.Path, b.Path) }

// Stream reads a file that can be read only once, such as standard input.
func (f Finder) Stream(path string, r io.Reader) (File, error) {
	config, err := f.Config(path)
	if err != nil {
		return File{}, err
	}
	file := File{Path: path, Config: config}
	return file, file.hold(r)
}

// Config gives the settings that Find would give to a file at path.
func (f Finder) Config(path string) (*Config, error) { return f.load(ConfigPath(path)) }

func (f Finder) load(path string) (*Config, error) {
	if f.ignoreSettings {
		return &Config{}, nil
	}
	if f.Load != nil {
		return f.Load(path), nil
	}
	load := LoadConfig
	if f.Starter != nil {
		load = parseConfig
	}
	config, err := load(path)
	if f.Starter != nil {
		config.Starter = f.Starter.decode(config.Encoding)
	}
	if err != nil && f.Warn != nil {
		f.Warn(err)
		return config, nil
	}
	return config, err
}
