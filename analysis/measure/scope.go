package measure

import "github.com/traitlens/traitlens/analysis/syntax"

// Scope is what a node inherits from those round it.
type Scope struct {
	Nesting int32 // of branches, loops, switches and tries, itself included, within its member
	Level   int32 // the indentation levels that its place calls for
	member  int32 // the index of the innermost member round it, or of itself
}

// Nesting is the kinds of statement that deepen it.
var Nesting = syntax.Branching.Union(syntax.Tries).With(syntax.Switch)

// Scope gives a node's.
func (s *Scanner) Scope(n syntax.Node) Scope { return s.scopes[n.Index()] }

func scopesOf(tree *syntax.Tree, buffer []Scope) []Scope {
	scopes := syntax.Zeroed(buffer, tree.Len())
	for i := 2; i < len(scopes); i++ {
		n := tree.Node(i)
		if n.IsToken() {
			continue
		}
		parent := n.Parent()
		here := scopes[parent.Index()]
		if kind := n.Kind(); kind == syntax.TypeBody || syntax.Functions.Has(kind) {
			here.Nesting = 0
		} else if Nesting.Has(kind) && !n.IsElseIf() {
			here.Nesting++
		}
		if parent.In(syntax.Braced) || n.In(syntax.Statements) && !n.IsElseIf() && (parent.Kind() == syntax.CaseGroup || n.IsBranch()) {
			here.Level++
		}
		if n.In(syntax.Members) {
			here.member = int32(i)
		}
		scopes[i] = here
	}
	return scopes
}
