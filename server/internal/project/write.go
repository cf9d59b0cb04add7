package project

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// WriteFile replaces a file whole or not at all. It keeps the file's permissions, writes through
// symbolic links, and refuses a file that the user may not write.
func WriteFile(path string, data []byte) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return PathError(path, os.WriteFile(path, data, 0o666)) // a device or a pipe must not be replaced
	}
	isNew := errors.Is(err, fs.ErrNotExist)

	// Opening checks the permission, and gives a new file the user's usual mode for the replacement to copy.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return PathError(path, err)
	}
	_ = file.Close()
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return PathError(path, err)
	}
	err = atomic.WriteFile(target, bytes.NewReader(data))
	if err != nil && isNew {
		_ = os.Remove(target)
	}
	return PathError(path, err)
}
