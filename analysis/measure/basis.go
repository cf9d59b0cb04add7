package measure

// Bases are all that the candidates of one file have read of its surroundings. While they hold, so do its findings.
type Bases struct {
	Around *Surroundings
	reread []func() (same bool)
}

// Basis is how a candidate reads its file's surroundings. read runs at the first call, and again at each Move.
// It gets its last value, or the zero value, and gives an equal one where the candidates would be decided as before.
func Basis[T comparable](c Context, read func(around *Surroundings, last T) T) func() T {
	var value T
	bases, known := c.Bases, false
	return func() T {
		if !known {
			value, known = read(bases.Around, value), true
			bases.reread = append(bases.reread, func() bool {
				last := value
				value = read(bases.Around, last)
				return value == last
			})
		}
		return value
	}
}

// Move puts the file in another project, and reports whether every basis holds there.
func (b *Bases) Move(project *Project) (hold bool) {
	b.Around.Followed = b.Around.Project != nil && b.Around.Project.Digest == project.digestBefore
	b.Around.Project, hold = project, true
	for _, reread := range b.reread {
		hold = reread() && hold
	}
	return hold
}
