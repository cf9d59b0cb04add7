package analysis

import (
	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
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

// memory is the observations of a text's clean segments, for another version of it. The zero value has none.
type memory struct {
	known    map[identity]*measure.Observation
	mainType measure.MainType
}

// identity is all that a clean segment's observation depends on, beside the options and the main type.
type identity struct {
	before, after string
	text          uint64
}

func identify(text *source.Text, s *segment) identity {
	return identity{s.before, s.after, xxhash.Sum64(text.Slice(s.span()))}
}

func memoryOf(text *source.Text, segments []segment, mainType measure.MainType) memory {
	m := memory{make(map[identity]*measure.Observation, len(segments)), mainType}
	for i := range segments {
		if s := &segments[i]; s.state == clean {
			m.known[identify(text, s)] = s.Observation
		}
	}
	return m
}

func (r *Result) memory() memory { return memoryOf(r.Text, r.segments, r.mainType) }

// observe cuts a tree into segments, and observes those that are not known.
func (m memory) observe(tree *syntax.Tree, options Options) ([]segment, measure.MainType) {
	mainType := options.mainType(tree)
	if mainType != m.mainType { // other imports were handed out
		m.known = nil
	}
	scanner := options.scanner(tree, mainType)
	defer scanner.Release()
	segments := cut(segment{length: len(tree.Text.Bytes())}, tree, scanner)
	for i := range segments {
		s := &segments[i]
		if s.Observation = m.known[identify(tree.Text, s)]; s.Observation == nil || stateOf(tree, s.span()) != clean {
			s.observe(scanner, tree, s.Offset)
		}
	}
	return segments, mainType
}

// measure gives what resultOfTree gives.
func (m memory) measure(tree *syntax.Tree, options Options) *Result {
	if tree.Broken() {
		return resultOfTree(tree, options)
	}
	segments, mainType := m.observe(tree, options)
	result := resultOf(totalsOf(segments).Read(tree.Text, appendParts(nil, segments)), segments, options, nil)
	result.mainType = mainType
	return result
}
