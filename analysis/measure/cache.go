package measure

import (
	"sync"
	"sync/atomic"

	"github.com/traitlens/traitlens/analysis/syntax"
)

// Cached is something that a topic works out once for a whole tree, however many segments are observed in it.
type Cached[T any] struct{ Compute func(*syntax.Tree) T }

// In gives the value for a scanner's tree.
func (c *Cached[T]) In(s *Scanner) T {
	if _, known := s.cached[c]; !known {
		s.cached[c] = c.Compute(s.Tree)
	}
	return s.cached[c].(T)
}

// Memo remembers recent answers to a costly question about text, by the text's hash. It needs no lock.
type Memo struct {
	made  sync.Once
	slots []atomic.Uint64
}

// Answer asks only if the answer for that hash is not remembered.
func (m *Memo) Answer(hash uint64, ask func() bool) bool {
	const slots = 1 << 13
	m.made.Do(func() { m.slots = syntax.Zeroed(m.slots, slots) })
	slot := &m.slots[hash>>1%slots]
	if known := slot.Load(); known|1 == hash|1 {
		return known&1 == 1
	}
	yes := ask()
	slot.Store(hash&^1 | uint64(OneIf(yes)))
	return yes
}
