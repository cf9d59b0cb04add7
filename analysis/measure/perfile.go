package measure

// PerFile is something that is worked out once from a file's digest, however many projects the file is summed in.
// The value lives as long as the digest, so it is small, and it never changes.
type PerFile[T any] struct{ Compute func(*Digest) T }

// kept is a list of a digest's PerFile values. There are few, and reading them takes no lock.
type kept struct {
	of, value any
	next      *kept
}

// Of gives the value for a file. Any goroutine can call it, and all get the same one.
func (p *PerFile[T]) Of(d *Digest) T {
	for {
		if value, known := p.known(d.kept.Load()); known {
			return value
		}
		value := p.Compute(d) // which can keep others
		first := d.kept.Load()
		if _, known := p.known(first); !known && d.kept.CompareAndSwap(first, &kept{p, value, first}) {
			return value
		}
	}
}

func (p *PerFile[T]) known(list *kept) (value T, known bool) {
	for ; list != nil; list = list.next {
		if list.of == p {
			return list.value.(T), true
		}
	}
	return value, false
}
