package project

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile replaces a file's contents and nothing else: its permissions, owner, group and links stay.
// A write that fails leaves the file as it was. A file that the user may not write is refused.
func WriteFile(path string, data []byte) error {
	info, err := os.Stat(path)
	if err == nil && !IsPlainFile(info.Mode()) {
		return PathError(path, os.WriteFile(path, data, 0o666)) // a device or a pipe must not be replaced
	}
	isNew := errors.Is(err, fs.ErrNotExist)

	// Opening checks the permission, and gives a new file the user's usual mode for the replacement to copy.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return PathError(path, err)
	}
	target := realPath(path)
	err = errors.Join(replace(file, target, data), file.Close())
	if err != nil && isNew {
		_ = os.Remove(target)
	}
	return PathError(path, err)
}

// replace saves data beside the file first. That copy takes the file's place in one step if it can pass for the file.
// Otherwise the file is overwritten, and the copy stays until then, so that not even a crash loses the text.
func replace(file *os.File, path string, data []byte) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".traitlens-*.tmp")
	if err != nil {
		return fmt.Errorf("cannot write in its folder: %w", cause(err))
	}
	_, err = temp.Write(data)
	renamable := err == nil && copyIdentity(temp, file)
	err = cmp.Or(err, temp.Sync(), temp.Close())
	if err == nil && renamable && os.Rename(temp.Name(), path) == nil {
		return nil
	}
	if err == nil {
		err = overwrite(file, data)
	}
	if errors.Is(err, errHalfWritten) {
		return fmt.Errorf("%w; its new contents are in %s", err, temp.Name())
	}
	_ = os.Remove(temp.Name())
	return err
}

var errHalfWritten = errors.New("it is only half written")

type overwritable interface {
	io.Reader
	io.WriterAt
	Truncate(size int64) error
	Sync() error
}

// overwrite puts the old contents back if the new ones do not fit.
func overwrite(file overwritable, data []byte) error {
	old, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	write := func(contents []byte) error {
		if _, err := file.WriteAt(contents, 0); err != nil {
			return err
		}
		return cmp.Or(file.Truncate(int64(len(contents))), file.Sync())
	}
	if err = write(data); err != nil && write(old) != nil {
		return fmt.Errorf("%w: %w", errHalfWritten, cause(err))
	}
	return err
}
