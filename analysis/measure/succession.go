package measure

import (
	"iter"
	"slices"
)

// succession is how a project differs from its earlier version.
type succession struct {
	changes       []change
	numberBefore  []int32 // of each file, or changed
	digestBefore  *Digest
	derivedBefore *kept
}

const changed = -1

// change is a file in two versions of a project. One that was added has no before, and one that was removed no after.
type change struct{ before, after *Digest }

// successionOf pairs the files by their paths.
func successionOf(earlier *Project, files []ProjectFile) succession {
	s := succession{numberBefore: make([]int32, len(files)), digestBefore: earlier.Digest, derivedBefore: earlier.derived.Load()}
	before, next := earlier.Files, 0
	for i, file := range files {
		for ; next < len(before) && before[next].Path != file.Path && ComparePaths(before[next].Path, file.Path) < 0; next++ {
			s.changes = append(s.changes, change{before: before[next].Digest})
		}
		c := change{after: file.Digest}
		if next < len(before) && before[next].Path == file.Path {
			c.before, s.numberBefore[i] = before[next].Digest, int32(next)
			next++
		}
		if c.before != c.after {
			s.changes, s.numberBefore[i] = append(s.changes, c), changed
		}
	}
	for _, file := range before[next:] {
		s.changes = append(s.changes, change{before: file.Digest})
	}
	return s
}

// SameBut reports whether a project has the paths of its earlier version, and each file that changed is alike in both.
func (p *Project) SameBut(alike func(before, after *Digest) bool) bool {
	return !slices.ContainsFunc(p.changes, func(c change) bool { return !c.is(alike) })
}

// Changed gives the files that were added or removed since the earlier version, and both versions of those that
// changed and are not alike.
func (p *Project) Changed(alike func(before, after *Digest) bool) iter.Seq[*Digest] {
	return func(yield func(*Digest) bool) {
		for _, c := range p.changes {
			if !c.is(alike) && (c.before != nil && !yield(c.before) || c.after != nil && !yield(c.after)) {
				return
			}
		}
	}
}

func (c change) is(alike func(before, after *Digest) bool) bool {
	return c.before != nil && c.after != nil && alike(c.before, c.after)
}

// Carried takes a value for each file of a project's earlier version, or none, and gives one for each of its own:
// that of the same file, or nil.
func Carried[T any](p *Project, earlier []*T) []*T {
	values := make([]*T, len(p.Files))
	for i, number := range p.numberBefore {
		if earlier != nil && number != changed {
			values[i] = earlier[number]
		}
	}
	return values
}
