package feature

import "github.com/traitlens/traitlens/analysis/syntax"

// scope is what a node inherits from those round it.
type scope struct {
	nesting int32 // of branches, loops, switches and tries, itself included, within its member
	level   int32 // the indentation levels that its place calls for
}

var nestingKinds = syntax.Branching.Union(syntax.Tries).With(syntax.Switch)

func scopesOf(tree *syntax.Tree, buffer []scope) []scope {
	scopes := zeroed(buffer, tree.Len())
	for i := 2; i < len(scopes); i++ {
		n := tree.Node(i)
		if n.IsToken() {
			continue
		}
		parent := n.Parent()
		here := scopes[parent.Index()]
		if kind := n.Kind(); kind == syntax.TypeBody || syntax.Functions.Has(kind) {
			here.nesting = 0
		} else if nestingKinds.Has(kind) && !n.IsElseIf() {
			here.nesting++
		}
		if parent.In(syntax.Braced) || n.In(syntax.Statements) && !n.IsElseIf() && (parent.Kind() == syntax.CaseGroup || n.IsBranch()) {
			here.level++
		}
		scopes[i] = here
	}
	return scopes
}
