package measure

import (
	"iter"
	"slices"
)

// succession is how a project differs from its earlier version.
type succession struct {
	Changes       []Change
	numberBefore  []int32 // of each file, or changed
	derivedBefore *kept
}

const changed = -1

// Change is a file in two versions of a project. One that was added has no Before, and one that was removed no After.
type Change struct{ Before, After *Digest }

// Versions gives the one or two that there are.
func (c Change) Versions() iter.Seq[*Digest] {
	return func(yield func(*Digest) bool) {
		_ = (c.Before == nil || yield(c.Before)) && c.After != nil && yield(c.After)
	}
}

// successionOf pairs the files by their paths.
func successionOf(earlier *Project, files []ProjectFile) succession {
	s := succession{numberBefore: make([]int32, len(files)), derivedBefore: earlier.derived.Load()}
	before, next := earlier.Files, 0
	for i, file := range files {
		for ; next < len(before) && before[next].Path != file.Path && ComparePaths(before[next].Path, file.Path) < 0; next++ {
			s.Changes = append(s.Changes, Change{Before: before[next].Digest})
		}
		change := Change{After: file.Digest}
		if next < len(before) && before[next].Path == file.Path {
			change.Before, s.numberBefore[i] = before[next].Digest, int32(next)
			next++
		}
		if change.Before != change.After {
			s.Changes, s.numberBefore[i] = append(s.Changes, change), changed
		}
	}
	for _, file := range before[next:] {
		s.Changes = append(s.Changes, Change{Before: file.Digest})
	}
	return s
}

// SameBut reports whether a project has the paths of its earlier version, and each file that changed is alike in both.
func (p *Project) SameBut(alike func(before, after *Digest) bool) bool {
	return !slices.ContainsFunc(p.Changes, func(c Change) bool { return c.Before == nil || c.After == nil || !alike(c.Before, c.After) })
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
