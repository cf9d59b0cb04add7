package changes

import (
	"cmp"
	"slices"
)

// commonLine is the number of files past which a line says nothing of where a file came from.
const commonLine = 16

// followRenames gives each old file that is gone the name of the new file that holds most of its lines, if that is half.
func followRenames(before, after []File) []File {
	before = slices.Clone(before)
	gone, added := onlyIn(before, after), onlyIn(after, before)
	if len(gone) == 0 || len(added) == 0 {
		return before
	}
	holders, sizes := map[string][]int{}, make([]int, len(added))
	for i, file := range added {
		for line := range file.substantialLines() {
			sizes[i]++
			if len(holders[line]) <= commonLine {
				holders[line] = append(holders[line], i)
			}
		}
	}
	type rename struct {
		from, to int
		likeness float64
	}
	var renames []rename
	for from, file := range gone {
		shared, lines := map[int]int{}, 0
		for line := range file.substantialLines() {
			if len(holders[line]) <= commonLine {
				lines++
				for _, to := range holders[line] {
					shared[to]++
				}
			}
		}
		for to, n := range shared {
			if 2*n >= lines {
				renames = append(renames, rename{from, to, float64(n) / float64(lines+sizes[to])})
			}
		}
	}
	slices.SortFunc(renames, func(a, b rename) int { return cmp.Or(cmp.Compare(b.likeness, a.likeness), a.from-b.from, a.to-b.to) })
	for _, r := range renames {
		if gone[r.from] != nil && added[r.to] != nil {
			gone[r.from].Name = added[r.to].Name
			gone[r.from], added[r.to] = nil, nil
		}
	}
	return before
}

// onlyIn gives the files whose names the others lack.
func onlyIn(files, others []File) (only []*File) {
	named := byName(others)
	for i := range files {
		if named[files[i].Name] == nil {
			only = append(only, &files[i])
		}
	}
	return only
}

// substantialLines leaves out those that are hardly more than a brace.
func (f *File) substantialLines() map[string]bool {
	lines := map[string]bool{}
	for line := range f.Text().Lines() {
		if code := f.code(line + 1); len(code) > len("}else{") {
			lines[code] = true
		}
	}
	return lines
}
