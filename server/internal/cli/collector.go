package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/spf13/cobra"
)

// pace says how much garbage may gather between two collections: so many bytes, or so many percent of the live heap
// if that is more. Go's own 100% is too little for a small heap, as measuring makes much garbage, and too much for a large one.
type pace struct{ bytes, percent uint64 }

var (
	batchPace = pace{32 << 20, 67}
	// Beside a Java server, memory counts for more than the collector's time, unless someone waits.
	thriftyPace, hurriedPace = pace{0, 50}, pace{64 << 20, 25}
)

var collector struct {
	sync.Mutex
	pace
	watching bool
}

func setPace(p pace) {
	collector.Lock()
	defer collector.Unlock()
	collector.pace = p
	applyPace()
}

func applyPace() {
	const leastHeap = 4 << 20 // the percentage is never taken of less
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(collector.percent, 100*collector.bytes/max(live[0].Value.Uint64(), leastHeap))))
	if collector.bytes > 0 && !collector.watching {
		collector.watching = true
		runtime.AddCleanup(new(*int), func(struct{}) { // after the next collection
			collector.Lock()
			defer collector.Unlock()
			collector.watching = false
			applyPace()
		}, struct{}{})
	}
}

// measuring marks a command that measures files. A user's GOGC holds.
func measuring(cmd *cobra.Command) *cobra.Command {
	cmd.PersistentPreRun = func(*cobra.Command, []string) {
		if os.Getenv("GOGC") == "" {
			setPace(batchPace)
		}
	}
	return cmd
}

// serverPace starts in a hurry. Each call of hurry spends memory on speed for half a second, and then gives it back.
func serverPace() (hurry func(), stop func() bool) {
	const while = 500 * time.Millisecond
	setPace(hurriedPace)
	calm := time.AfterFunc(while, func() {
		setPace(thriftyPace)
		debug.FreeOSMemory()
	})
	return func() {
		setPace(hurriedPace)
		calm.Reset(while)
	}, calm.Stop
}
