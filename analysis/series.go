package analysis

import (
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
)

// Series measures one version of a file after another. As in an open buffer, the last tree speeds up the parse, and
// unchanged segments keep their marks. The zero value is ready; one goroutine can use it at a time, and must Close it.
type Series struct {
	last  Reparse
	known map[identity]*measure.Observation
}

// File gives what the function File gives. The options are the same for all versions.
func (s *Series) File(text []byte, options Options) *Result {
	before, edits := s.last.text, []source.Edit(nil)
	if s.last.text, s.last.options = source.New(text), options; before != nil {
		edits = source.LineEdits(before, s.last.text)
	}
	tree, err := s.last.parser.Parse(s.last.text, edits...)
	if err != nil {
		return skipped(s.last.text, overLimit(err))
	}
	defer tree.Release()
	if tree.Broken() { // recovery from an error depends on the old tree
		return File(text, options)
	}
	segments := s.last.observe(tree, s.known)
	s.known = observationsOf(s.last.text, segments)
	return unlessSkipped(resultOf(totalsOf(segments).Read(s.last.text, appendParts(nil, segments)), segments, options, nil))
}

// Close frees the last tree.
func (s *Series) Close() { s.last.parser.Close() }
