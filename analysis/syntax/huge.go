package syntax

import (
	"runtime"
	"runtime/debug"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/traitlens/traitlens/analysis/source"
)

// Past hugeTokens, a parse takes some 100 MB in C and as much in Go, so memory counts for more than time:
// no old tree and no buffer is kept for the next one.
const hugeTokens = 300_000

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

var oneHugeTree sync.Mutex

func parseHuge(text *source.Text, in *input) (*Tree, error) {
	oneHugeTree.Lock()
	defer oneHugeTree.Unlock()
	debug.FreeOSMemory() // the last tree's
	var parsed *sitter.Tree
	failure := make(chan error)
	hugeParses() <- func() {
		var err error
		parsed, err = parse(in.bytes, nil)
		failure <- err
	}
	if err := <-failure; err != nil {
		return nil, err
	}
	visits := walk(parsed, nil)
	parsed.Close()
	tree := newTree(text)
	tree.flatten(visits, in)
	tree.visits = nil
	debug.FreeOSMemory()
	return tree, nil
}
