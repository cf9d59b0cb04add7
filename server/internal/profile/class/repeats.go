package class

import (
	"crypto/sha256"
	"sync"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

// A result takes several times the memory of its text, and what a class repeats is mostly a few files that it was given.
const (
	mostRepeatedBytes = 1 << 20
	mostSeenFiles     = 1 << 14
)

// repeats measures the files of a class, which share one set of settings. It keeps the result of a text that it
// has met twice, and parses that text no more. Any goroutine may use it.
type repeats struct {
	mu    sync.Mutex
	seen  map[[sha256.Size]byte]*profile.Measured // nil after the first time
	bytes int
}

func newRepeats() *repeats { return &repeats{seen: map[[sha256.Size]byte]*profile.Measured{}} }

func (r *repeats) measure(file project.File) profile.Measured {
	raw, err := file.Bytes()
	if file.Skip != nil || err != nil {
		return profile.Measure(file)
	}
	key := sha256.Sum256(raw)
	r.mu.Lock()
	kept, seen := r.seen[key]
	keep := seen && kept == nil && r.bytes+len(raw) <= mostRepeatedBytes
	if keep {
		r.bytes += len(raw)
	} else if !seen && len(r.seen) < mostSeenFiles {
		r.seen[key] = nil
	}
	r.mu.Unlock()
	if kept != nil {
		again := *kept
		again.Path = file.Path
		return again
	}
	measured := profile.Measure(file)
	if keep {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.seen[key] = new(measured)
	}
	return measured
}
