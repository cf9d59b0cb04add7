package project

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// resultsPerCore is how far work may run ahead of use: enough that one long file does not idle the other cores.
const resultsPerCore = 32

// InOrder calls work for each item on all cores, and use with each result in the items' order, one call
// at a time. Few results wait at once, so memory stays bounded. An error from use ends the work.
func InOrder[Item, Result any](ctx context.Context, items []Item, work func(Item) Result, use func(Result) error) error {
	cores := runtime.GOMAXPROCS(0)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var (
		room    = make(chan struct{}, cores*resultsPerCore)
		taken   atomic.Int64
		mu      sync.Mutex
		waiting = map[int]Result{}
		used    int
	)
	// Whichever worker finishes the oldest item uses it, which spares waking another goroutine for each.
	deliver := func(i int, result Result) {
		mu.Lock()
		defer mu.Unlock()
		waiting[i] = result
		for next, ok := waiting[used]; ok && ctx.Err() == nil; next, ok = waiting[used] {
			delete(waiting, used)
			used++
			if err := use(next); err != nil {
				cancel(err)
			}
			<-room
		}
	}
	var workers sync.WaitGroup
	for range min(cores, len(items)) {
		workers.Go(func() {
			for {
				select {
				case room <- struct{}{}:
				case <-ctx.Done():
				}
				i := int(taken.Add(1)) - 1
				if i >= len(items) || ctx.Err() != nil {
					return
				}
				deliver(i, work(items[i]))
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

// Map is InOrder for results that are all kept.
func Map[Item, Result any](ctx context.Context, items []Item, work func(Item) Result) (results []Result, err error) {
	err = InOrder(ctx, items, work, func(result Result) error {
		results = append(results, result)
		return nil
	})
	return results, err
}
