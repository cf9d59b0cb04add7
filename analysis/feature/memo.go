package feature

import "sync/atomic"

// memo remembers recent answers to a costly question about text, by the text's hash. It needs no lock.
type memo [1 << 13]atomic.Uint64

func (m *memo) answer(hash uint64, ask func() bool) bool {
	slot := &m[hash>>1%uint64(len(m))]
	if known := slot.Load(); known|1 == hash|1 {
		return known&1 == 1
	}
	yes := ask()
	slot.Store(hash&^1 | uint64(oneIf(yes)))
	return yes
}
