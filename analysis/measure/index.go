package measure

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Index remembers the first record of each key among files, for the probes that are Indexed. The zero value has no files.
type Index struct {
	first   map[recordKey]occurrence
	files   []ProjectFile
	numbers map[string]int // of each path in files

	mu      sync.Mutex
	derived map[any]any // by Derived
}

type recordKey struct {
	key   uint64
	probe uint64 // as wide as the key, since a map is slow on padding
}

type occurrence struct {
	data       any
	file, line int32
}

// newIndex has room for some files.
func newIndex(files []ProjectFile) *Index {
	records := 0
	for _, file := range files {
		records += len(indexedRecords.Of(file.Digest)[0].records)
	}
	return &Index{first: make(map[recordKey]occurrence, records), numbers: make(map[string]int, len(files)), files: make([]ProjectFile, 0, len(files))}
}

// ComparePaths is path order. It is the same on every platform, as it decides which of two copies came first.
func ComparePaths(a, b string) int { return strings.Compare(filepath.ToSlash(a), filepath.ToSlash(b)) }

// Add takes in the next file in path order.
func (x *Index) Add(file ProjectFile) {
	if x.first == nil {
		x.first, x.numbers = map[recordKey]occurrence{}, map[string]int{}
	}
	for _, r := range indexedRecords.Of(file.Digest)[0].records {
		key := recordKey{r.Key, uint64(r.probe)}
		if _, known := x.first[key]; !known {
			x.first[key] = occurrence{r.Data, int32(len(x.files)), r.Line}
		}
	}
	x.numbers[file.Path], x.files = len(x.files), append(x.files, file)
}

// Derived is something that a topic works out once from all the files of a project.
type Derived[T any] struct{ Compute func([]ProjectFile) *T }

// In gives the value for an index to which no more files are added.
func (d *Derived[T]) In(x *Index) *T {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.derived == nil {
		x.derived = map[any]any{}
	}
	if x.derived[d] == nil {
		x.derived[d] = d.Compute(x.files)
	}
	return x.derived[d].(*T)
}

// Earlier is the files of an index that come before a path. The zero value is no files.
type Earlier struct {
	index *Index
	files int
}

// Before gives the files that come before a path, which need not be in the index. A nil index has none.
func (x *Index) Before(path string) Earlier {
	if x == nil {
		return Earlier{}
	}
	files, ok := x.numbers[path]
	if !ok {
		files, _ = slices.BinarySearchFunc(x.files, path, func(f ProjectFile, path string) int { return ComparePaths(f.Path, path) })
	}
	return Earlier{x, files}
}

// Match gives the Data and the place of the first record that has the probe and the key of another.
func (e Earlier) Match(r Record) (data any, at Location, found bool) {
	if !r.indexed {
		panic("a record is matched whose probe is not Indexed")
	} else if e.files == 0 {
		return nil, Location{}, false
	}
	first, known := e.index.first[recordKey{r.Key, uint64(r.probe)}]
	if !known || int(first.file) >= e.files {
		return nil, Location{}, false
	}
	return first.data, Location{e.index.files[first.file].Path, int(first.line) + 1}, true
}
