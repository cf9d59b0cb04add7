package syntax

// #include <stdlib.h>
// #ifdef __GLIBC__
// #include <malloc.h>
// #else
// #define malloc_trim(pad) 0
// #endif
// static void trim(void) { (void)malloc_trim(0); }
import "C"

import (
	"runtime/debug"
	"sync"

	"github.com/traitlens/traitlens/analysis/source"
)

// FreeMemory gives the system back what closed trees held, in Go and in C. glibc would keep it for the thread that parsed.
func FreeMemory() {
	debug.FreeOSMemory()
	C.trim()
}

// Past hugeTokens, a parse takes some 100 MB in C and as much in Go, so memory counts for more than time:
// no old tree and no buffer is kept for the next one.
const hugeTokens = 300_000

var oneHugeTree sync.Mutex

func parseHuge(text *source.Text, in *input) (*Tree, error) {
	oneHugeTree.Lock()
	defer oneHugeTree.Unlock()
	FreeMemory() // the last tree's
	parsed, err := parse(in.bytes, nil)
	if err != nil {
		return nil, err
	}
	visits := walk(parsed, nil)
	parsed.Close()
	C.trim()
	tree := newTree(text)
	tree.flatten(visits, in)
	tree.visits = nil
	debug.FreeOSMemory()
	return tree, nil
}
