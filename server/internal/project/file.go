package project

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/traitlens/traitlens/analysis"
)

// The reasons to skip a file that lie outside its text.
const (
	Unreadable analysis.SkipKind = "unreadable"
	Excluded   analysis.SkipKind = "excluded"
	FolderLink analysis.SkipKind = "link to a folder"
	Fault      analysis.SkipKind = "a fault in traitlens"
)

// File is a file to measure.
type File struct {
	Path   string
	Config *Config        // the settings nearest to it; never nil
	Skip   *analysis.Skip // set where the walk already knows that it cannot be measured
	Text   []byte         // when not nil, it stands in for what is on disk
}

// Measure reads and measures the file. One that cannot be read is skipped, with the cause.
func (f File) Measure() (result *analysis.Result) {
	// This runs on workers, where a fault on one file would take the whole folder with it, or the server.
	defer func() {
		if fault := recover(); fault != nil {
			result = (&analysis.Skip{Kind: Fault, Detail: fmt.Sprint(fault)}).Result()
		}
	}()
	text, skip := f.Text, f.Skip
	if text == nil && skip == nil {
		var err error
		if text, err = Read(f.Path); err != nil {
			skip = unreadable(errors.Unwrap(err))
		}
	}
	if skip != nil {
		return skip.Result()
	}
	return analysis.File(text, analysis.Options{Starter: f.Config.Starter})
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
	f.Text = append([]byte{}, Decode(raw)...)
	return PathError(f.Path, err)
}
