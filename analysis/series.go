package analysis

import (
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Series measures one version of a file after another. As in an open buffer, unchanged segments keep their marks.
// The zero value is ready; one goroutine can use it at a time.
type Series struct {
	last  Reparse
	known map[identity]*measure.Observation
}

// File gives what the function File gives. The options are the same for all versions.
func (s *Series) File(text []byte, options Options) *Result {
	s.last.text, s.last.options = source.New(text), options
	tree, err := syntax.Parse(s.last.text)
	if err != nil {
		return skipped(s.last.text, overLimit(err))
	}
	defer tree.Release()
	if tree.Broken() {
		return resultOfFile(tree, options)
	}
	segments := s.last.observe(tree, s.known)
	s.known = observationsOf(s.last.text, segments)
	return unlessSkipped(resultOf(totalsOf(segments).Read(s.last.text, appendParts(nil, segments)), segments, options, nil))
}
