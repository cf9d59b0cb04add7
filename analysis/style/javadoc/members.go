package javadoc

import (
	"iter"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// member is the data of a record of members: a named type, or a method or constructor that is not private.
// The key of a method's record is its signature.
type member struct {
	declares    *declaredType // nil unless it is a type
	depth       int32         // the types round it
	above       commentKind
	public      bool
	private     bool
	inheritable bool   // an instance method
	annotated   bool   // with @Override
	handedOut   bool   // or generated
	fingerprint uint64 // of the fields above, but for its comment
}

type declaredType struct {
	name       string
	supertypes []string // simple names
}

// Starter code is recorded too, since it holds the methods that the author's override.
var members = &measure.Probe{On: syntax.Types.Union(syntax.Functions), Everywhere: true, Summed: true, Node: func(s *measure.Scanner, n syntax.Node) {
	name := n.Child(syntax.Name)
	if !name.Exists() {
		return
	}
	doc, above := docOf(s.Tree, n)
	if above == docComment && n.In(syntax.Functions) && !s.LeftOut(name.Line()) {
		recordMismatches(s, doc, n)
	}
	depth, named := depthOf(n)
	private := hasModifier(n, "private")
	if !named || private && !n.In(syntax.Types) {
		return
	}
	owner := n.Owner().Parent().Kind()
	m := &member{
		depth: depth, above: above, private: private, handedOut: s.LeftOut(name.Line()),
		public:      hasModifier(n, "public") || !private && (owner == syntax.Interface || owner == syntax.AnnotationType),
		inheritable: n.Kind() == syntax.Method && !hasModifier(n, "static"), annotated: hasOverride(n),
	}
	if n.In(syntax.Types) {
		m.declares = &declaredType{string(name.Text()), supertypesOf(n, name)}
	}
	m.fingerprint = m.hash()
	arity := 0
	for range parameterNames(n) {
		arity++
	}
	s.Record(name.Span(), signature(xxhash.Sum64(name.Text()), arity), m)
}}

func (m *member) hash() uint64 {
	hash := uint64(m.depth)
	for _, flag := range [...]bool{m.declares != nil, m.public, m.private, m.inheritable, m.annotated, m.handedOut} {
		hash = hash<<1 | uint64(measure.OneIf(flag))
	}
	if m.declares != nil {
		for _, name := range m.declares.supertypes {
			hash = syntax.Mix(hash, xxhash.Sum64String(name))
		}
	}
	return hash
}

// A signature leaves out the parameters' types, which an override of a generic method changes.
func signature(name uint64, arity int) uint64 { return syntax.Mix(name, uint64(arity)) }

// depthOf counts the types round a declaration. It is not named if it lies in a method or an anonymous class.
func depthOf(n syntax.Node) (depth int32, named bool) {
	for outer := n.Parent(); outer.Exists(); outer = outer.Parent() {
		if outer.In(syntax.Types) {
			depth++
		} else if !outer.In(syntax.SetOf(syntax.TypeBody, syntax.EnumMembers, syntax.Root, syntax.Error)) {
			return 0, false
		}
	}
	return depth, true
}

func hasModifier(n syntax.Node, word string) bool {
	for modifier := range n.Child(syntax.Modifiers).Children() {
		if string(modifier.Text()) == word {
			return true
		}
	}
	return false
}

func hasOverride(n syntax.Node) bool {
	return n.HasAnnotation(func(name string) bool { return name == "Override" })
}

func supertypesOf(declaration, name syntax.Node) (names []string) {
	for clause := name.Next(); clause.Exists(); clause = clause.Next() {
		if word := string(clause.FirstToken().Text()); word != "extends" && word != "implements" {
			continue
		}
		for token := clause.FirstToken(); token.Exists() && token.Index() < clause.After(); token = token.TokenAfter() {
			if token.Parent().Kind() == syntax.TypeArguments {
				token = token.Parent().LastToken()
			} else if token.Kind() == syntax.TypeName && token.TokenAfter().Kind() != syntax.Dot {
				names = append(names, string(token.Text()))
			}
		}
	}
	if declaration.Kind() == syntax.Record {
		names = append(names, "Record")
	}
	return names
}

func parameterNames(function syntax.Node) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		for p := range function.Child(syntax.Parameters).Children() {
			if p.Kind() == syntax.Varargs {
				p = p.Child(syntax.Declarator)
			} else if p.Kind() != syntax.Parameter {
				continue
			}
			if name := p.Child(syntax.Name); name.Exists() && !yield(name) {
				return
			}
		}
	}
}

// placedMember is a member with what only its file shows.
type placedMember struct {
	*member
	source.Span
	index     int // among the file's members
	line      int32
	signature uint64
	owner     *declaredType // nil at the top level
	hidden    bool          // it is private, or lies in a private type
	// mayOverride is set where a supertype is unknown.
	mayOverride bool
}

func membersOf(file *measure.Digest) iter.Seq[placedMember] {
	return func(yield func(placedMember) bool) {
		open := make([]placedMember, 0, 4) // by depth, the latest type
		index := -1
		for r := range file.Records(members) {
			index++
			m := placedMember{index: index, member: r.Data.(*member), Span: r.Span, line: r.Line, signature: r.Key}
			if open = open[:min(int(m.depth), len(open))]; len(open) > 0 {
				m.owner, m.hidden = open[len(open)-1].declares, open[len(open)-1].hidden
			}
			if m.hidden = m.hidden || m.private; m.declares != nil {
				open = append(open, m)
			}
			if !yield(m) {
				return
			}
		}
	}
}

// mayNeedDoc is the author's public members, but for the overrides that need no search.
var mayNeedDoc = &measure.PerFile[[]placedMember]{Compute: func(file *measure.Digest) (found []placedMember) {
	ofObject := jdkTypes()["Object"].methods
	for m := range membersOf(file) {
		if m.public && !m.hidden && !m.annotated && !m.handedOut && (!m.inheritable || !slices.Contains(ofObject, m.signature)) {
			found = append(found, m)
		}
	}
	return found
}}

// needingDoc gives the author's public members that override nothing known, in text order.
func (h *hierarchy) needingDoc() iter.Seq[placedMember] {
	return func(yield func(placedMember) bool) {
		for _, m := range mayNeedDoc.Of(h.file) {
			if m.inheritable {
				overrides, sure := h.overrides(m.owner, m.signature)
				if m.mayOverride = !sure; overrides {
					continue
				}
			}
			if !yield(m) {
				return
			}
		}
	}
}
