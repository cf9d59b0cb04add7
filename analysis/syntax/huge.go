package syntax

import (
	"runtime"
	"sync"
)

const (
	// No buffer for more than hugeNodes is kept for the next parse, since memory then counts for more than time.
	hugeNodes = 300_000
	// Past hugeBytes, tree-sitter's tree can take 100 MB.
	hugeBytes = 300_000
)

// hugeParses all run on one thread, because malloc keeps what a thread has freed for that thread.
var hugeParses = sync.OnceValue(func() chan<- func() {
	work := make(chan func())
	go func() {
		runtime.LockOSThread()
		for parse := range work {
			parse()
		}
	}()
	return work
})

// inRoomFor runs the parse of so many bytes.
func inRoomFor(bytes int, parse func()) {
	if bytes <= hugeBytes {
		parse()
		return
	}
	panicked := make(chan any)
	hugeParses() <- func() {
		defer func() { panicked <- recover() }()
		parse()
	}
	if fault := <-panicked; fault != nil {
		panic(fault) // where the caller can recover
	}
}
