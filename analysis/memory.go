package analysis

import (
	"runtime"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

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

func identify(s *segment, text []byte) identity {
	return identity{s.before, s.after, xxhash.Sum64(text)}
}

func memoryOf(text *source.Text, segments []segment, mainType measure.MainType) memory {
	m := memory{make(map[identity]*measure.Observation, len(segments)), mainType}
	for i := range segments {
		if s := &segments[i]; s.state == clean {
			m.known[identify(s, text.Slice(s.span()))] = s.Observation
		}
	}
	return m
}

func (r *Result) memory() memory { return memoryOf(r.Text, r.segments, r.mainType) }

// observe cuts a tree into segments, and observes those that are not known.
func (m memory) observe(tree *syntax.Tree, options Options) ([]segment, measure.MainType) {
	mainType := options.mainType(tree)
	return m.observePieces(segment{length: len(tree.Text.Bytes())}, tree, options, mainType), mainType
}

// observePieces cuts a segment by the tree of its wrapped text, and observes the pieces that are not known.
func (m memory) observePieces(whole segment, tree *syntax.Tree, options Options, mainType measure.MainType) []segment {
	if mainType != m.mainType && whole.Offset == 0 { // other imports were handed out
		m.known = nil
	}
	scanner := options.scanner(tree, mainType)
	defer scanner.Release()
	pieces := cut(whole, tree, scanner)
	shares := 1
	if whole.length > bytesPerCore {
		shares = min(1+whole.length/bytesPerCore, 1+len(pieces)/piecesPerCore, runtime.GOMAXPROCS(0))
	}
	inParallel(shares, shares, func(share int) {
		scanner := scanner
		if share > 0 {
			scanner = options.scanner(tree, mainType)
			defer scanner.Release()
		}
		for i := share * len(pieces) / shares; i < (share+1)*len(pieces)/shares; i++ {
			m.observeOne(&pieces[i], scanner, pieces[i].span().Shift(len(whole.before)-whole.Offset))
		}
	})
	return pieces
}

// So much text, in so many pieces, repays a scanner of its own.
const bytesPerCore, piecesPerCore = 256 << 10, 16

// observeOne takes the span of a segment in the scanner's tree.
func (m memory) observeOne(s *segment, scanner *measure.Scanner, span source.Span) {
	if s.Observation = nil; len(m.known) > 0 && stateOf(scanner.Tree, span) == clean {
		s.Observation = m.known[identify(s, scanner.Tree.Text.Slice(span))]
	}
	if s.Observation == nil {
		s.observe(scanner, span.Start)
	}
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
