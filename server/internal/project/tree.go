package project

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"
)

// Tree is an fs.FS made from a list of files, such as an archive's or a revision's. The zero value is empty.
// A file is opened only when it is read.
type Tree struct {
	root node
	// Entries counts the files, and the folders that their names imply.
	Entries int
}

// Add puts a file at a clean, relative name with slashes. It takes the place of a file of that name, and of no folder.
func (t *Tree) Add(name string, size int64, open func() (io.ReadCloser, error)) {
	if n := t.reach(name); n.children == nil {
		n.size, n.open = size, open
	}
}

// AddFolder puts a folder, which may stay empty, at a name.
func (t *Tree) AddFolder(name string) { t.reach(name).open = nil }

func (t *Tree) reach(name string) *node {
	n := &t.root
	for part := range strings.SplitSeq(name, "/") {
		if n.children == nil {
			n.children, n.open = map[string]*node{}, nil
		}
		if n.children[part] == nil {
			n.children[part] = &node{name: part}
			t.Entries++
		}
		n = n.children[part]
	}
	return n
}

// Open opens a file or a folder.
func (t *Tree) Open(name string) (fs.File, error) {
	n := &t.root
	for part := range strings.SplitSeq(name, "/") {
		if name == "." {
			break
		} else if n = n.children[part]; n == nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		}
	}
	return &openNode{node: n, unlisted: slices.Sorted(maps.Keys(n.children))}, nil
}

// node is a file or a folder of a Tree, and its own fs.FileInfo.
type node struct {
	name     string
	size     int64
	open     func() (io.ReadCloser, error) // nil for a folder
	children map[string]*node
}

func (n *node) Name() string       { return cmp.Or(n.name, ".") }
func (n *node) Size() int64        { return n.size }
func (n *node) IsDir() bool        { return n.open == nil }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) Sys() any           { return nil }

func (n *node) Mode() fs.FileMode {
	if n.IsDir() {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

type openNode struct {
	*node
	content  io.ReadCloser // nil until the first Read
	unlisted []string
}

func (o *openNode) Stat() (fs.FileInfo, error) { return o.node, nil }

func (o *openNode) Read(buffer []byte) (int, error) {
	if o.IsDir() {
		return 0, errors.New("is a directory")
	}
	if o.content == nil {
		content, err := o.open()
		if err != nil {
			return 0, err
		}
		o.content = content
	}
	return o.content.Read(buffer)
}

func (o *openNode) ReadDir(most int) (entries []fs.DirEntry, err error) {
	if most > 0 && len(o.unlisted) == 0 {
		return nil, io.EOF
	}
	for ; len(o.unlisted) > 0 && (most <= 0 || len(entries) < most); o.unlisted = o.unlisted[1:] {
		entries = append(entries, fs.FileInfoToDirEntry(o.children[o.unlisted[0]]))
	}
	return entries, nil
}

func (o *openNode) Close() error {
	if o.content == nil {
		return nil
	}
	return o.content.Close()
}
