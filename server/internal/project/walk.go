package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis"
)

// walk goes through a folder, and passes over what is hidden, excluded or build output.
type walk struct {
	Folder
	maxEntries, entries int
	// enter, if set, gives the settings of a folder from those above it, or fs.SkipDir.
	enter func(dir string, entries []fs.DirEntry, above *Config) (*Config, error)
	// visit gets all that is not a folder, and each folder that cannot be read, with its Skip.
	visit func(name string, kind fs.FileMode, file File)
	// passOver, if set, gets what is excluded or build output.
	passOver func(name string)
	// leave, if set, gets each folder below the first, which is then not entered.
	leave func(dir string)
}

// Count adds to the files and folders that were looked at, and refuses too many.
func (w *walk) Count(entries int) error {
	if w.entries += entries; w.maxEntries > 0 && w.entries > w.maxEntries {
		return fmt.Errorf("%s: more than %d files and folders", w.Path, w.maxEntries)
	}
	return nil
}

func (w *walk) folder(ctx context.Context, dir string, config *Config) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	entries, err := fs.ReadDir(w.FS, dir)
	if err != nil {
		if dir == "." {
			return PathError(w.Path, err)
		}
		w.visit(dir, fs.ModeDir, File{Path: w.PathOf(dir), Config: config, Skip: unreadable(err)})
		return nil
	}
	if err := w.Count(len(entries)); err != nil {
		return err
	}
	if w.enter != nil {
		if config, err = w.enter(dir, entries, config); errors.Is(err, fs.SkipDir) {
			return nil
		} else if err != nil {
			return err
		}
	}
	// A history walks the same folders hundreds of times, and joining is most of a walk.
	inFS := strings.TrimSuffix(path.Join(dir, "_"), "_")
	onDisk := strings.TrimSuffix(w.PathOf(inFS+"_"), "_")
	for _, entry := range entries {
		name := inFS + entry.Name()
		switch file := (File{Path: onDisk + entry.Name(), Config: config}); {
		case IsHidden(entry.Name()):
		case config.excludes(file.Path, entry.IsDir()) || entry.IsDir() && w.isOutput(name):
			if w.passOver != nil {
				w.passOver(name)
			}
		case entry.IsDir() && w.leave != nil:
			w.leave(name)
		case entry.IsDir():
			if err := w.folder(ctx, name, config); err != nil {
				return err
			}
		default:
			w.visit(name, entry.Type(), file)
		}
	}
	return nil
}

// Listing is what a folder holds, but for what is hidden.
type Listing struct {
	Java []File // in path order
	// The names of the other plain files, and of the files and folders that are excluded or build output.
	Others, PassedOver []string
}

// List takes the files that Find would take on disk, under one set of settings: those in the folder do not count.
// It follows no link, as that could lead out of the folder. A maxEntries of 0 is no limit.
func (f Folder) List(ctx context.Context, config *Config, maxEntries int) (Listing, error) {
	return (&walk{Folder: f, maxEntries: maxEntries}).list(ctx, ".", config)
}

func (w *walk) list(ctx context.Context, dir string, config *Config) (found Listing, err error) {
	w.passOver = func(name string) { found.PassedOver = append(found.PassedOver, name) }
	w.visit = func(name string, kind fs.FileMode, file File) {
		if IsJava(name) && kind&fs.ModeSymlink != 0 {
			file.Skip = &analysis.Skip{Kind: Link, Detail: "it is not followed"}
		}
		if file.Skip != nil || IsPlainFile(kind) && IsJava(name) {
			file.Load = func() ([]byte, error) { return w.ReadRaw(name) }
			found.Java = append(found.Java, file)
		} else if IsPlainFile(kind) {
			found.Others = append(found.Others, name)
		}
	}
	err = w.folder(ctx, dir, config)
	slices.SortFunc(found.Java, ByPath)
	return found, err
}
