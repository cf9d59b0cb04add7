package project

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/traitlens/traitlens/analysis"
)

// The reasons to skip a file that lie outside its text.
const (
	Unreadable    analysis.SkipKind = "unreadable"
	Excluded      analysis.SkipKind = "excluded"
	FolderLink    analysis.SkipKind = "link to a folder"
	Link          analysis.SkipKind = "a link"
	WrongEncoding analysis.SkipKind = "wrong encoding"
	Fault         analysis.SkipKind = "a fault in traitlens"
)

// File is a file to measure.
type File struct {
	Path   string
	Config *Config        // the settings nearest to it; never nil
	Skip   *analysis.Skip // set where the walk already knows that it cannot be measured
	// Load gives the bytes of a file that is not on disk.
	Load func() ([]byte, error)
	// Series, if set, has measured the file's earlier versions.
	Series *analysis.Series
}

// Bytes gives the file as it was saved.
func (f File) Bytes() ([]byte, error) {
	if f.Load != nil {
		return f.Load()
	}
	return ReadRaw(f.Path)
}

// Read gives the file's text, decoded as its settings say.
func (f File) Read() ([]byte, error) {
	raw, err := f.Bytes()
	return f.Config.Encoding.Decode(raw), err
}

// Measure reads and measures the file. One that cannot be read is skipped, with the cause.
func (f File) Measure() *analysis.Result {
	if f.Series != nil {
		return f.MeasureBy(f.Series.File)
	}
	return f.MeasureBy(analysis.File)
}

// MeasureBy is Measure with a stand-in for analysis.File.
func (f File) MeasureBy(measure func([]byte, analysis.Options) *analysis.Result) (result *analysis.Result) {
	// This runs on workers, where a fault on one file would take the whole folder with it, or the server.
	defer func() {
		if fault := recover(); fault != nil {
			result = (&analysis.Skip{Kind: Fault, Detail: fmt.Sprint(fault)}).Result()
		}
	}()
	if f.Skip != nil {
		return f.Skip.Result()
	}
	raw, err := f.Bytes()
	if err != nil {
		return unreadable(cmp.Or(errors.Unwrap(err), err)).Result() // without the path
	}
	result = measure(f.Config.Encoding.Decode(raw), f.Config.Options())
	if result.Broken || result.Skipped != nil && result.Skipped.Kind == analysis.NotJava {
		if misread := f.Config.Encoding.breaksParsing(raw); misread != nil {
			return misread.Result()
		}
	}
	return result
}

// UnreadableFile stands for a file or a folder that could not be opened.
func UnreadableFile(path string, err error) File {
	return File{Path: path, Config: &Config{}, Skip: unreadable(err)}
}

func unreadable(err error) *analysis.Skip {
	if skip, ok := errors.AsType[*analysis.Skip](err); ok {
		return skip
	}
	return &analysis.Skip{Kind: Unreadable, Detail: cause(err).Error()}
}

// check makes sure that a named file opens. It reads a pipe at once, as there is no second chance.
func (f *File) check(info fs.FileInfo) error {
	opened, err := os.Open(f.Path)
	if err != nil {
		return PathError(f.Path, err)
	}
	defer func() { _ = opened.Close() }()
	if IsPlainFile(info.Mode()) {
		return nil
	}
	return f.hold(opened)
}

func (f *File) hold(r io.Reader) error {
	raw, err := ReadStream(r)
	if skip, ok := errors.AsType[*analysis.Skip](err); ok {
		f.Skip, err = skip, nil
	}
	f.Load = func() ([]byte, error) { return raw, nil }
	return PathError(f.Path, err)
}
