package project

import (
	"errors"
	"runtime"
	"sync/atomic"
	"testing"
)

func TestInOrderKeepsOrderAndLittleElse(t *testing.T) {
	items := make([]int, 20_000)
	for i := range items {
		items[i] = i
	}
	var started atomic.Int64
	used, stop := 0, errors.New("enough")
	err := InOrder(t.Context(), items, func(i int) int {
		started.Add(1)
		for range i % 7 {
			runtime.Gosched()
		}
		return i
	}, func(i int) error {
		if ahead := int(started.Load()) - used; i != used || ahead > runtime.GOMAXPROCS(0)*resultsPerCore {
			t.Errorf("got %d in place of %d, with work %d ahead", i, used, ahead)
		}
		if used++; used == 10_000 {
			return stop
		}
		return nil
	})
	if !errors.Is(err, stop) || used != 10_000 || int(started.Load()) == len(items) {
		t.Errorf("%v after %d used and %d started", err, used, started.Load())
	}
}
