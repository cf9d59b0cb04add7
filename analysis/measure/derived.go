package measure

import "sync/atomic"

// Derived is something that a topic works out once from all the files of a project.
type Derived[T any] struct {
	// Compute gets the value of the project's earlier version, which it must not change, or else the zero value.
	Compute func(project *Project, earlier T) T
}

// In gives the value for a project. Any goroutine can call it, and all get the same one.
func (d *Derived[T]) In(p *Project) T {
	return keep(&p.derived, d, func() T {
		earlier, _ := p.derivedBefore.find(d).(T)
		return d.Compute(p, earlier)
	})
}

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

func (k *kept) find(of any) any {
	for ; k != nil; k = k.next {
		if k.of == of {
			return k.value
		}
	}
	return nil
}

func keep[T any](list *atomic.Pointer[kept], of any, compute func() T) T {
	var fresh *kept
	for {
		first := list.Load()
		if value := first.find(of); value != nil {
			return value.(T)
		}
		if fresh == nil {
			fresh = &kept{of: of, value: compute()} // which can keep others
		}
		if fresh.next = first; list.CompareAndSwap(first, fresh) {
			return fresh.value.(T)
		}
	}
}
