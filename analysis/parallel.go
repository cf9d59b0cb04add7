package analysis

import (
	"sync"
	"sync/atomic"
)

// inParallel calls work for each number below n. A panic reaches the caller, who can recover from it.
func inParallel(n, workers int, work func(int)) {
	if n == 1 { // as on every key
		work(0)
		return
	}
	var (
		others sync.WaitGroup
		taken  atomic.Int32
		fault  atomic.Pointer[any]
	)
	run := func() {
		defer func() {
			if caught := recover(); caught != nil {
				fault.Store(&caught)
			}
		}()
		for i := int(taken.Add(1)) - 1; i < n; i = int(taken.Add(1)) - 1 {
			work(i)
		}
	}
	for range min(workers, n) - 1 {
		others.Go(run)
	}
	run()
	if others.Wait(); fault.Load() != nil {
		panic(*fault.Load())
	}
}
