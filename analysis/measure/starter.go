package measure

import (
	"bytes"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/syntax"
)

// Starter holds the fingerprints of members and comments that were handed out.
type Starter map[uint64]bool

// Add takes in a file.
func (s Starter) Add(tree *syntax.Tree) {
	mainType := MainTypeOf(tree)
	eachMember(tree, 2, tree.Len(), func(member syntax.Node) { s[fingerprint(member, mainType)] = true })
	for _, c := range tree.Comments {
		s[commentFingerprint(tree, c)] = true
	}
}

// MainType tells which of the starter's files a file is a version of: it is a hash of the first type's name.
type MainType uint64

// MainTypeOf takes the tree of a whole file.
func MainTypeOf(tree *syntax.Tree) MainType {
	for n := range tree.Root().Children() {
		if n.In(syntax.Types) {
			return MainType(xxhash.Sum64(n.Child(syntax.Name).Text()))
		}
	}
	return 0
}

// fingerprint ties an import to its file. Everyone imports java.util.List, so in any other it is the author's own.
func fingerprint(member syntax.Node, in MainType) uint64 {
	if member.Kind() == syntax.Import {
		return syntax.Mix(uint64(in), member.Fingerprint())
	}
	return member.Fingerprint()
}

func commentFingerprint(tree *syntax.Tree, c syntax.Comment) uint64 {
	var hash uint64
	for word := range bytes.FieldsSeq(tree.Text.Slice(c.Span)) {
		if word = bytes.Trim(word, "/*"); len(word) > 0 {
			hash = syntax.Mix(hash, xxhash.Sum64(word))
		}
	}
	return hash
}

var (
	memberKinds  = syntax.Members.Union(syntax.Statements).With(syntax.Block, syntax.Import, syntax.Package, syntax.EnumConstant)
	holdsMembers = syntax.Types.With(syntax.TypeBody, syntax.EnumMembers, syntax.Error)
)

// eachMember visits what stands directly in a named type or at the top level, types apart, within a range of nodes.
func eachMember(tree *syntax.Tree, from, to int, visit func(syntax.Node)) {
	for i := from; i < to; {
		n := tree.Node(i)
		if n.In(holdsMembers) {
			i++
			continue
		}
		if n.In(memberKinds) {
			visit(n)
		}
		i = n.After()
	}
}

// starterMembers has the value 1 for a member that was handed out, and 0 for the author's own.
var starterMembers = new(Probe)

// leaveOutStarter hides the lines and comments that were handed out from the probes.
func (s *Scanner) leaveOutStarter() {
	if s.starter == nil {
		return
	}
	eachMember(s.Tree, s.FirstNode, s.EndNode, func(n syntax.Node) {
		given := s.starter[fingerprint(n, s.mainType)]
		if given && hasOwnLines(n) {
			s.leaveOut(n.Line(), n.EndLine())
		}
		if n.Kind() != syntax.Import && n.Kind() != syntax.Package {
			s.MarkFor(starterMembers, n.Span(), OneIf(given))
		}
	})
	s.Comments = slices.DeleteFunc(slices.Clone(s.Comments), func(c syntax.Comment) bool {
		given := s.starter[commentFingerprint(s.Tree, c)]
		if given && !s.Tree.Lines[c.Line].Code && !s.Tree.Lines[c.EndLine].Code {
			s.leaveOut(c.Line, c.EndLine)
		}
		return given
	})
}

// OnlyStarter reports whether the file has members, and all of them were handed out.
func (f *File) OnlyStarter() bool {
	h := f.Histogram(starterMembers)
	return h.N > 0 && h.Sum == h.N
}
