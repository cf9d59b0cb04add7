package measure

import "slices"

// Index remembers the first record of each key among files. The zero value has no files.
type Index struct {
	first   map[recordKey]occurrence
	paths   []string
	numbers map[string]int // of each path in paths
}

type recordKey struct {
	key   uint64
	probe uint64 // as wide as the key, since a map is slow on padding
}

type occurrence struct {
	data       any
	file, line int32
}

// Add takes in the next file in path order.
func (x *Index) Add(file ProjectFile) {
	if x.first == nil {
		x.first, x.numbers = map[recordKey]occurrence{}, map[string]int{}
	}
	for _, list := range file.records {
		for _, r := range list.records {
			key := recordKey{r.Key, uint64(r.probe)}
			if _, known := x.first[key]; !known {
				x.first[key] = occurrence{r.Data, int32(len(x.paths)), r.Line + list.line}
			}
		}
	}
	x.numbers[file.Path], x.paths = len(x.paths), append(x.paths, file.Path)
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
		files, _ = slices.BinarySearch(x.paths, path)
	}
	return Earlier{x, files}
}

// Match gives the Data and the place of the first record that has the probe and the key of another.
func (e Earlier) Match(r Record) (data any, at Location, found bool) {
	if e.files == 0 {
		return nil, Location{}, false
	}
	first, known := e.index.first[recordKey{r.Key, uint64(r.probe)}]
	if !known || int(first.file) >= e.files {
		return nil, Location{}, false
	}
	return first.data, Location{e.index.paths[first.file], int(first.line) + 1}, true
}
