package dataset

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/traitlens/traitlens/server/internal/project"
)

// The limits on a class. docs/submissions.md states them.
const (
	maxClassEntries = 250_000
	maxWrappingZips = 2
	maxFolderDepth  = 64
	// Those on one submission.
	maxEntries   = 50_000
	maxJavaFiles = 2_000
	// MaxJavaBytes is small, as measurements take up to 55 times the memory of their text.
	MaxJavaBytes    = 4 << 20
	maxArchiveBytes = 128 << 20
	maxNesting      = 3
	// bytesPerEntry bounds a zip's directory, which is parsed whole before its entries can be counted.
	bytesPerEntry = 160
)

// refusal is why an archive or a submission is not read. It names no one, so a page can show it.
type refusal string

func (r refusal) Error() string { return string(r) }

const (
	errDamaged     refusal = "a damaged archive"
	errEncrypted   refusal = "an encrypted archive"
	errCompression refusal = "a zip that is compressed with another method than Deflate"
)

func overLimit(format string, limit int) refusal {
	return refusal("over a limit: " + fmt.Sprintf(format, limit))
}

func tooManyEntries(limit int) refusal { return overLimit("more than %d files and folders", limit) }

// archiveKind gives the extension of an archive's name, in lower case, or "" for any other file.
func archiveKind(name string) string {
	name = strings.ToLower(name)
	for _, kind := range []string{".zip", ".jar", ".rar", ".7z", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz"} {
		if strings.HasSuffix(name, kind) {
			return kind
		}
	}
	return ""
}

// withoutKind gives a name without the extension of an archive.
func withoutKind(name string) string { return name[:len(name)-len(archiveKind(name))] }

// unsupported refuses the kinds of archive that are not zips.
func unsupported(name string) error {
	if kind := archiveKind(name); kind != "" && kind != ".zip" && kind != ".jar" {
		return refusal("a " + kind + " archive, and only zips are read")
	}
	return nil
}

var errArchivesTooLarge = overLimit("more than %d MiB of archives", maxArchiveBytes>>20)

// openZipFile reads a zip on disk in place. One within another is inflated first, as a zip cannot be read from front to back.
func openZipFile(file fs.File, mostEntries int) (*project.Tree, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if data, onDisk := file.(io.ReaderAt); onDisk {
		return openZip(data, info.Size(), mostEntries)
	}
	if info.Size() > maxArchiveBytes {
		return nil, errArchivesTooLarge
	}
	var data strings.Builder
	data.Grow(int(info.Size()))
	if _, err := io.Copy(&data, file); err != nil {
		return nil, err
	}
	return openZip(strings.NewReader(data.String()), int64(data.Len()), mostEntries)
}

// openZip lists a zip. It inflates nothing until a file is read.
func openZip(data io.ReaderAt, size int64, mostEntries int) (*project.Tree, error) {
	directory := &rationed{data, int64(mostEntries) * bytesPerEntry}
	archive, err := zip.NewReader(directory, size)
	if directory.left < 0 || err == nil && len(archive.File) > mostEntries {
		return nil, tooManyEntries(mostEntries)
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errDamaged
	}
	directory.left = math.MaxInt64
	tree := new(project.Tree)
	for _, file := range archive.File {
		switch name, isFolder := entryName(file); {
		case strings.Count(name, "/") > maxFolderDepth:
			return nil, overLimit("folders more than %d deep", maxFolderDepth)
		case name == "" || file.Mode()&fs.ModeSymlink != 0:
		case isFolder:
			tree.AddFolder(name)
		default:
			tree.Add(name, int64(min(file.UncompressedSize64, math.MaxInt64)), func() (io.ReadCloser, error) { return openEntry(file) })
		}
		if tree.Entries > mostEntries {
			return nil, tooManyEntries(mostEntries)
		}
	}
	return tree, nil
}

// entryName gives a name that stays within the archive. Some Windows programs write backslashes.
func entryName(file *zip.File) (name string, isFolder bool) {
	if name = file.Name; !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // the format's own; it takes any bytes
	}
	name = strings.ReplaceAll(name, `\`, "/")
	return path.Clean("/" + name)[1:], strings.HasSuffix(name, "/") || file.Mode().IsDir()
}

func openEntry(file *zip.File) (io.ReadCloser, error) {
	const encryptedFlag = 1
	if file.Flags&encryptedFlag != 0 {
		return nil, errEncrypted
	}
	content, err := file.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, errCompression
	} else if err != nil {
		return nil, errDamaged
	}
	return entry{content}, nil
}

// entry words every failure to inflate as damage. archive/zip fails an entry that outgrows its stated size.
type entry struct{ io.ReadCloser }

func (e entry) Read(buffer []byte) (int, error) {
	n, err := e.ReadCloser.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		err = errDamaged
	}
	return n, err
}

// rationed reads only so many bytes. With the most that can be left it stops counting, and any goroutine can read.
type rationed struct {
	io.ReaderAt
	left int64
}

func (r *rationed) ReadAt(buffer []byte, offset int64) (int, error) {
	if r.left != math.MaxInt64 {
		if r.left -= int64(len(buffer)); r.left < 0 {
			return 0, io.ErrShortBuffer
		}
	}
	return r.ReaderAt.ReadAt(buffer, offset)
}
