package git

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
)

// looseObjects is the folder of the objects that git has not packed, which in a student's own repository is all of them.
// Each is one compressed file, which is quicker to read than to ask git for.
type looseObjects struct {
	dir   string   // empty where it is not found, as in a bare repository
	known sync.Map // by id, whether it has the object
}

func looseObjectsOf(dir string) *looseObjects {
	absolute, _ := filepath.Abs(dir)
	if gitDir := findGitDir(absolute); gitDir != "" {
		return &looseObjects{dir: filepath.Join(gitDir, "objects")}
	}
	return new(looseObjects)
}

func (l *looseObjects) path(id string) string { return filepath.Join(l.dir, id[:2], id[2:]) }

// has is false for a pipe or a link, which could hold up a reader for ever.
func (l *looseObjects) has(id string) bool {
	if has, known := l.known.Load(id); known || l.dir == "" || id == "" {
		return has == true
	}
	info, err := os.Lstat(l.path(id))
	has := err == nil && info.Mode().IsRegular()
	l.known.Store(id, has)
	return has
}

// inflater is reused, as it takes more memory than most objects.
type inflater struct {
	file, content bufio.Reader
	zlib          io.Reader
}

var inflaters = sync.Pool{New: func() any { return new(inflater) }}

// read gives a whole object of at most limit bytes. Any other is left to git, which also says what is wrong with one.
func (l *looseObjects) read(id string, limit int) (data []byte, ok bool) {
	if !l.has(id) {
		return nil, false
	}
	file, err := os.OpenFile(l.path(id), os.O_RDONLY|syscall.O_NONBLOCK, 0) // the flag spares four system calls
	if err != nil {
		return nil, false
	}
	defer func() { _ = file.Close() }()
	in := inflaters.Get().(*inflater)
	defer inflaters.Put(in)
	if in.open(file) != nil {
		return nil, false
	}
	header, _ := in.content.ReadSlice(0) // "TYPE SIZE"
	size, err := strconv.Atoi(string(bytes.TrimSuffix(header[bytes.IndexByte(header, ' ')+1:], []byte{0})))
	if err != nil || size < 0 || size > limit {
		return nil, false
	}
	data = make([]byte, size)
	_, err = io.ReadFull(&in.content, data)
	_, end := in.content.ReadByte() // which checks the sum
	return data, err == nil && errors.Is(end, io.EOF)
}

func (in *inflater) open(file io.Reader) (err error) {
	if in.file.Reset(file); in.zlib == nil {
		in.zlib, err = zlib.NewReader(&in.file)
	} else {
		err = in.zlib.(zlib.Resetter).Reset(&in.file, nil)
	}
	in.content.Reset(in.zlib)
	return err
}
