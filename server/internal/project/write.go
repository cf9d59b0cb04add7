package project

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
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

// Rewrite changes the text in a file's bytes, and keeps its encoding and byte-order mark.
// Bytes that are not UTF-8 reach change as they are, so a file in a legacy encoding loses nothing.
func Rewrite(raw []byte, change func(text []byte) ([]byte, error)) ([]byte, error) {
	mark, codec := "", encoding.Nop
	for _, known := range []struct {
		mark  string
		codec encoding.Encoding
	}{
		{"\xef\xbb\xbf", encoding.Nop},
		{"\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
		{"\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
	} {
		if bytes.HasPrefix(raw, []byte(known.mark)) {
			mark, codec = known.mark, known.codec
		}
	}
	body := raw[len(mark):]
	text, err := codec.NewDecoder().Bytes(body)
	if err != nil {
		return nil, err
	}
	if again, err := codec.NewEncoder().Bytes(text); err != nil || !bytes.Equal(again, body) {
		return nil, errors.New("it is not valid UTF-16, so saving it again would change other bytes")
	}
	if text, err = change(text); err != nil {
		return nil, err
	}
	if body, err = codec.NewEncoder().Bytes(text); err != nil {
		return nil, err
	}
	return append([]byte(mark), body...), nil
}
