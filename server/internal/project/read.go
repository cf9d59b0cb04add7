// Package project reads a project's settings, finds and reads its Java files, and writes files safely.
package project

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/traitlens/traitlens/analysis"
)

// Read gives the text of a file in UTF-8, or with a byte-order mark. Past the size limit the error wraps an *analysis.Skip.
func Read(path string) ([]byte, error) {
	raw, err := ReadRaw(path)
	return Encoding{}.Decode(raw), err
}

// ReadRaw is Read without the decoding.
func ReadRaw(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, PathError(path, err)
	}
	raw, err := readAndClose(file)
	return raw, PathError(path, err)
}

func readAndClose(file fs.File) ([]byte, error) {
	defer func() { _ = file.Close() }()
	size := 0
	if info, err := file.Stat(); err == nil {
		size = int(min(info.Size(), analysis.MaxBytes))
	}
	return readLimited(file, size)
}

// readHead gives a file's first bytes: one more than the limit, so that the caller can tell that it is too long.
func readHead(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit+1))
}

// ReadStream gives the bytes of a stream such as standard input, within the size limit.
func ReadStream(r io.Reader) ([]byte, error) { return readLimited(r, 0) }

func readLimited(r io.Reader, expected int) ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(r, analysis.MaxBytes+1)); err != nil {
		return nil, err
	}
	if buffer.Len() > analysis.MaxBytes {
		return nil, &analysis.Skip{Kind: analysis.OverLimit, Detail: fmt.Sprintf("larger than %d MiB", analysis.MaxBytes>>20)}
	}
	return buffer.Bytes(), nil
}
