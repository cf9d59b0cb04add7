package analysis

import (
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Series measures one version of a file after another. As in an open buffer, unchanged segments keep their marks.
// The zero value is ready; one goroutine can use it at a time.
type Series struct{ last memory }

// File gives what the function File gives. The options are the same for all versions.
func (s *Series) File(text []byte, options Options) *Result {
	return parsed(text, func(tree *syntax.Tree) *Result {
		result := asFile(tree, func() *Result { return s.last.measure(tree, options) })
		s.last = result.memory()
		return result
	})
}
