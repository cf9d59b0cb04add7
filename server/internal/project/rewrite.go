package project

import (
	"bytes"
	"fmt"
)

// Rewrite changes the text of a file on disk, whole or not at all, and reports whether that made a difference.
func (f File) Rewrite(change func(text []byte) ([]byte, error)) (changed bool, err error) {
	if f.Load != nil {
		return false, fmt.Errorf("%s is left alone: it is not a file on disk", f.Path)
	}
	raw, err := f.Bytes()
	if err != nil {
		return false, err
	}
	rewritten, err := f.Config.Encoding.Rewrite(raw, change)
	if err != nil {
		return false, fmt.Errorf("%s is left alone: %w", f.Path, err)
	}
	if bytes.Equal(raw, rewritten) {
		return false, nil
	}
	err = WriteFile(f.Path, rewritten)
	return err == nil, err
}
