package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/spf13/cobra"
)

// leastHeadroom is the garbage that may always gather between two collections.
const leastHeadroom = 32 << 20

// paceCollector suits the commands that measure files. Go lets the heap double between collections, which is too often
// for a small heap, as measuring makes much garbage, and too much memory for a large one.
var paceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		setHeadroom(struct{}{})
	}
})

func setHeadroom(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	const leastHeap = 4 << 20 // the percentage is never taken of less
	debug.SetGCPercent(int(max(67, 100*leastHeadroom/max(live[0].Value.Uint64(), leastHeap))))
	runtime.AddCleanup(new(*int), setHeadroom, struct{}{}) // which runs after the next collection
}

// measuring marks a command that measures files.
func measuring(cmd *cobra.Command) *cobra.Command {
	cmd.PersistentPreRun = func(*cobra.Command, []string) { paceCollector() }
	return cmd
}
