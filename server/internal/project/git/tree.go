package git

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/traitlens/traitlens/analysis"
)

// maxFolderBytes is the size of the largest list of a folder's entries, about a million of them.
const maxFolderBytes = 64 << 20

// Tree is the repository's folder as it was at a commit, as an fs.FS. It reads a folder only when that is entered,
// and of a file just enough to pass the size limit. One goroutine can use it at a time.
type Tree struct {
	repository *Repository
	root       *entry

	// The folder of the last file that Blob looked for, as the next one mostly lies there too.
	dir    string
	folder *entry
}

// Tree gives the folder at a commit. It is empty if the commit lacks the folder.
// The folders that are the same in an earlier tree, which can be nil, are not read again.
func (r *Repository) Tree(c Commit, earlier *Tree) *Tree {
	root := &entry{name: ".", mode: fs.ModeDir, id: c.tree}
	if earlier != nil {
		root.follow(earlier.root)
	}
	return &Tree{repository: r, root: root}
}

// Blob gives the id of a file's content, or "" if there is no such file.
func (t *Tree) Blob(name string) string {
	dir, base := path.Split(name)
	if t.folder == nil || dir != t.dir {
		folder, err := t.find(dir + ".")
		if err != nil || t.list(folder) != nil {
			return ""
		}
		t.dir, t.folder = dir, folder
	}
	if e := t.folder.child(base); e != nil && e.mode.IsRegular() {
		return e.id
	}
	return ""
}

// FolderID gives the id of a folder's content, or "" if there is no such folder.
func (t *Tree) FolderID(name string) string {
	if e, err := t.find(name); err == nil && e.IsDir() {
		return e.id
	}
	return ""
}

// ReadBlob gives a file's content by its id. Any goroutine can call it.
func (r *Repository) ReadBlob(id string) ([]byte, error) {
	return r.objects.read(id, analysis.MaxBytes+1)
}

// ExpectBlobs names the files that will be read next, in about this order, so that they come in batches.
func (r *Repository) ExpectBlobs(ids []string) { r.objects.expect(ids, analysis.MaxBytes+1) }

// ReadDir lists a folder by name.
func (t *Tree) ReadDir(name string) ([]fs.DirEntry, error) {
	e, err := t.find(name)
	if err == nil {
		err = t.list(e)
	} else if name == "." && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	entries := make([]fs.DirEntry, len(e.children))
	for i, child := range e.children {
		entries[i] = child
	}
	return entries, nil
}

// Stat describes a file or a folder.
func (t *Tree) Stat(name string) (fs.FileInfo, error) { return t.find(name) }

// Open opens a file. Folders are listed with ReadDir.
func (t *Tree) Open(name string) (fs.File, error) {
	e, err := t.find(name)
	if err != nil {
		return nil, err
	} else if !e.mode.IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	content, err := t.repository.ReadBlob(e.id)
	return file{io.NopCloser(bytes.NewReader(content)), e}, err
}

func (t *Tree) find(name string) (*entry, error) {
	e := t.root
	for part := range strings.SplitSeq(path.Clean(t.repository.prefix+name), "/") {
		if part == "." {
			break
		} else if err := t.list(e); err != nil {
			return nil, err
		} else if e = e.child(part); e == nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		}
	}
	return e, nil
}

func (t *Tree) list(folder *entry) error {
	if folder.listed || !folder.IsDir() {
		return nil
	}
	data, err := t.repository.objects.read(folder.id, maxFolderBytes)
	if err != nil {
		return err
	}
	earlier := &entry{children: folder.children}
	folder.children, folder.listed = make([]*entry, 0, len(earlier.children)), true
	var id []byte
	for raw := range entriesIn(data, len(folder.id)/2) {
		id = hex.AppendEncode(id[:0], raw.id)
		e := earlier.child(string(raw.name))
		if before := e; e == nil || e.id != string(id) || e.mode != raw.mode || raw.submodule {
			e = &entry{name: string(raw.name), id: string(id), mode: raw.mode, listed: raw.submodule}
			if e.IsDir() && !raw.submodule {
				e.follow(before)
			}
		}
		folder.children = append(folder.children, e)
	}
	slices.SortFunc(folder.children, func(a, b *entry) int { return strings.Compare(a.name, b.name) })
	return nil
}

type rawEntry struct {
	name, id  []byte
	mode      fs.FileMode
	submodule bool // which a checkout leaves as an empty folder
}

// entriesIn reads a tree object: for each entry its mode in octal, a space, its name, a zero and its id in bytes.
func entriesIn(data []byte, idBytes int) iter.Seq[rawEntry] {
	return func(yield func(rawEntry) bool) {
		for {
			header, rest, _ := bytes.Cut(data, []byte{0})
			if len(rest) < idBytes {
				return
			}
			mode, name, _ := bytes.Cut(header, []byte{' '})
			e := rawEntry{name: name, id: rest[:idBytes]}
			switch string(bytes.TrimLeft(mode, "0")) {
			case "40000":
				e.mode = fs.ModeDir
			case "160000":
				e.mode, e.submodule = fs.ModeDir, true
			case "120000":
				e.mode = fs.ModeSymlink
			}
			// git checks out no name with a slash.
			if data = rest[idBytes:]; len(name) > 0 && !bytes.ContainsRune(name, '/') && !yield(e) {
				return
			}
		}
	}
}

// entry is a file or a folder, and its own fs.DirEntry and fs.FileInfo.
type entry struct {
	name, id string
	mode     fs.FileMode
	listed   bool
	children []*entry // until it is listed, those of the same folder in an earlier tree
}

func (e *entry) follow(earlier *entry) {
	if earlier != nil {
		e.children, e.listed = earlier.children, earlier.listed && earlier.id == e.id
	}
}

func (e *entry) child(name string) *entry {
	if i, found := slices.BinarySearchFunc(e.children, name, func(c *entry, name string) int { return strings.Compare(c.name, name) }); found {
		return e.children[i]
	}
	return nil
}

func (e *entry) Name() string               { return e.name }
func (e *entry) IsDir() bool                { return e.mode.IsDir() }
func (e *entry) Type() fs.FileMode          { return e.mode }
func (e *entry) Mode() fs.FileMode          { return e.mode }
func (e *entry) Info() (fs.FileInfo, error) { return e, nil }
func (e *entry) Size() int64                { return 0 } // a tree does not hold it
func (e *entry) ModTime() time.Time         { return time.Time{} }
func (e *entry) Sys() any                   { return nil }

type file struct {
	io.ReadCloser
	info *entry
}

func (f file) Stat() (fs.FileInfo, error) { return f.info, nil }
