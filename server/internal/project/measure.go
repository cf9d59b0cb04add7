package project

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/traitlens/traitlens/analysis"
)

// Measure reads and measures the file. One that cannot be read is skipped, with the cause.
func (f File) Measure() (result *analysis.Result) {
	// This runs on workers, where a fault on one file would take the whole folder with it, or the server.
	defer func() {
		if fault := recover(); fault != nil {
			result = (&analysis.Skip{Kind: Fault, Detail: fmt.Sprint(fault)}).Result()
		}
	}()
	text, skip := f.Text, f.Skip
	if text == nil && skip == nil {
		var err error
		if text, err = Read(f.Path); err != nil {
			skip = unreadable(errors.Unwrap(err))
		}
	}
	if skip != nil {
		return skip.Result()
	}
	return analysis.File(text, analysis.Options{Starter: f.Config.Starter})
}

// UnreadableFile stands for a file or a folder that could not be opened.
func UnreadableFile(path string, err error) File {
	return File{Path: path, Config: &Config{}, Skip: unreadable(err)}
}

func unreadable(err error) *analysis.Skip {
	if skip, ok := errors.AsType[*analysis.Skip](err); ok {
		return skip
	}
	return &analysis.Skip{Kind: Unreadable, Detail: cause(err).Error()}
}

// cores is taken at the start, as a command may give the scheduler more processors than there are.
var cores = runtime.GOMAXPROCS(0)

// resultsPerCore is how far work may run ahead of use: enough that one long file does not idle the other cores.
const resultsPerCore = 32

// InOrder calls work for each item on all cores, and use with each result in the items' order, one call
// at a time. Few results wait at once, so memory stays bounded. An error from use ends the work.
func InOrder[Item, Result any](ctx context.Context, items []Item, work func(Item) Result, use func(Result) error) error {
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
