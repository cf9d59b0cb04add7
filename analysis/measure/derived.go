package measure

import (
	"slices"
	"sync/atomic"
)

// Derived is something that a topic works out once from all the files of a project.
type Derived[T any] struct {
	Compute func(*Project) T
	// Same, if set, reports whether the value holds with one version of a file in place of another.
	// The next version of the project then takes it over, so it must refer to files by their numbers.
	Same func(before, after *Digest) bool
}

type change struct{ before, after *Digest }

func (d *Derived[T]) survives(changes []change) bool {
	return d.Same != nil && !slices.ContainsFunc(changes, func(c change) bool { return !d.Same(c.before, c.after) })
}

// surviving gives those of a project's derived values that hold after some changes.
func (k *kept) surviving(changes []change) (rest *kept) {
	for ; k != nil; k = k.next {
		if k.of.(interface{ survives([]change) bool }).survives(changes) {
			rest = &kept{k.of, k.value, rest}
		}
	}
	return rest
}

// In gives the value for a project. Any goroutine can call it, and all get the same one.
func (d *Derived[T]) In(p *Project) T { return keep(&p.derived, d, func() T { return d.Compute(p) }) }

// PerFile is something that is worked out once from a file's digest, however many projects the file is summed in.
// The value lives as long as the digest, so it is small, and it never changes.
type PerFile[T any] struct{ Compute func(*Digest) T }

// Of gives the value for a file. Any goroutine can call it, and all get the same one.
func (p *PerFile[T]) Of(d *Digest) T { return keep(&d.kept, p, func() T { return p.Compute(d) }) }

// kept is a list of values, each under what it is of. There are few, and reading them takes no lock.
type kept struct {
	of, value any
	next      *kept
}

func keep[T any](list *atomic.Pointer[kept], of any, compute func() T) T {
	var fresh *kept
	for {
		first := list.Load()
		for k := first; k != nil; k = k.next {
			if k.of == of {
				return k.value.(T)
			}
		}
		if fresh == nil {
			fresh = &kept{of: of, value: compute()} // which can keep others
		}
		if fresh.next = first; list.CompareAndSwap(first, fresh) {
			return fresh.value.(T)
		}
	}
}

// PerProject shares work among the candidates of one file: it is done again only when they are decided for another project.
func PerProject[T any](compute func(*Surroundings) T) func(*Surroundings) T {
	var (
		value   T
		project *Project
		known   bool
	)
	return func(around *Surroundings) T {
		if !known || project != around.Project {
			value, project, known = compute(around), around.Project, true
		}
		return value
	}
}
