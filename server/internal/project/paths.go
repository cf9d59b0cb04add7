package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/traitlens/traitlens/analysis/measure"
)

// Contains reports whether a path is a folder or lies in it. The folder "" contains nothing.
func Contains(dir, path string) bool {
	_, inside := relativeTo(dir, path)
	return dir != "" && inside
}

// relativeTo gives a path relative to a folder, if it lies in it.
func relativeTo(dir, path string) (string, bool) {
	dir, dirErr := filepath.Abs(dir)
	path, pathErr := filepath.Abs(path)
	relative, err := filepath.Rel(dir, path)
	return relative, errors.Join(dirErr, pathErr, err) == nil && filepath.IsLocal(relative)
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

// PathError words a failure as "path: cause".
func PathError(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, cause(err))
}

// cause drops the name of the system call, which means nothing to users.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

// ComparePaths is path order, in which a project's files are added up.
func ComparePaths(a, b string) int { return measure.ComparePaths(a, b) }

// IsPlainFile is IsRegular, but also takes the files that OneDrive keeps, which Go reports as irregular.
func IsPlainFile(mode fs.FileMode) bool { return (mode &^ fs.ModeIrregular).IsRegular() }
