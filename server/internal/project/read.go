// Package project reads a project's settings, finds and reads its Java files, and writes files safely.
package project

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/traitlens/traitlens/analysis"
)

// Decode gives a file's bytes as UTF-8 text without a byte-order mark. What is not text becomes U+FFFD.
func Decode(raw []byte) []byte {
	// After a UTF-8 mark BOMOverride decodes nothing, so the UTF-8 decoder comes behind it. Neither can fail.
	text, _, _ := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder()), raw)
	return text
}

// Read gives the text of a file. Past the size limit the error wraps an *analysis.Skip.
func Read(path string) ([]byte, error) {
	raw, err := ReadRaw(path)
	return Decode(raw), err
}

// ReadRaw is Read without the decoding.
func ReadRaw(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, PathError(path, err)
	}
	defer func() { _ = file.Close() }()
	size := 0
	if info, err := file.Stat(); err == nil {
		size = int(min(info.Size(), analysis.MaxBytes))
	}
	raw, err := readLimited(file, size)
	return raw, PathError(path, err)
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
