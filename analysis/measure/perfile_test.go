package measure

import (
	"sync"
	"testing"
)

func TestEachFileKeepsOneValueForAllGoroutines(t *testing.T) {
	lines := &PerFile[*int]{Compute: func(d *Digest) *int { return new(d.CodeLines) }}
	twice := &PerFile[*int]{Compute: func(d *Digest) *int { return new(2 * *lines.Of(d)) }}
	for codeLines := range 100 {
		file, got := &Digest{CodeLines: codeLines}, make([]*int, 4)
		var readers sync.WaitGroup
		for i := range got {
			readers.Go(func() { got[i] = twice.Of(file) })
		}
		readers.Wait()
		for _, value := range got {
			if value != twice.Of(file) || *value != 2*codeLines || *lines.Of(file) != codeLines {
				t.Fatalf("a file of %d lines gave %d at %p, and then %p", codeLines, *value, value, twice.Of(file))
			}
		}
	}
}
