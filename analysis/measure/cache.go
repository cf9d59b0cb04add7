package measure

import (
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
type Memo [1 << 13]atomic.Uint64

// Answer asks only if the answer for that hash is not remembered.
func (m *Memo) Answer(hash uint64, ask func() bool) bool {
	slot := &m[hash>>1%uint64(len(m))]
	if known := slot.Load(); known|1 == hash|1 {
		return known&1 == 1
	}
	yes := ask()
	slot.Store(hash&^1 | uint64(OneIf(yes)))
	return yes
}

// Zeroed gives n zero values, in buffer if there is room.
func Zeroed[T any](buffer []T, n int) []T {
	clear(buffer[:min(n, cap(buffer))])
	return syntax.WithRoom(buffer, n)[:n]
}
