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

// Go lets the heap double between two collections. That is too much memory for a large heap,
// and too often for a small one, as measuring makes much garbage.
const thriftyPercent = 50

// percentFor gives the collector's setting that lets so many bytes of garbage gather, or more on a large heap.
func percentFor(garbage uint64) int {
	const leastHeap = 4 << 20 // the percentage is never taken of less
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return int(max(thriftyPercent, 100*garbage/max(live[0].Value.Uint64(), leastHeap)))
}

// measuring marks a command that measures files.
func measuring(cmd *cobra.Command) *cobra.Command {
	cmd.PersistentPreRun = func(*cobra.Command, []string) { paceBatch() }
	return cmd
}

var paceBatch = sync.OnceFunc(func() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const garbage = 32 << 20
	percent := percentFor(garbage)
	debug.SetGCPercent(percent)
	go func() {
		for range time.Tick(20 * time.Millisecond) {
			if now := percentFor(garbage); now != percent {
				percent = now
				debug.SetGCPercent(percent)
			}
		}
	}()
})

// paceServer starts in a hurry. A call of hurry puts off the next collection, and soon after gives the memory back.
// Beside a Java server, memory otherwise counts for more than the collector's time.
func paceServer() (hurry func(), stop func() bool) {
	const while = 500 * time.Millisecond
	calm := time.AfterFunc(while, func() {
		debug.SetGCPercent(thriftyPercent)
		debug.FreeOSMemory()
	})
	untilNextCollection(400)
	return func() {
		untilNextCollection(percentFor(96 << 20))
		calm.Reset(while)
	}, calm.Stop
}

func untilNextCollection(percent int) {
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, thriftyPercent)
}
