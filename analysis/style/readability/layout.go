package readability

import "github.com/traitlens/traitlens/analysis/syntax"

// inPlace reports whether a statement of a list opens its line, deeper than its block's header and level with
// the first statement or the one before. It needs no indent unit, which a lone method or a fragment does not show.
func inPlace(tree *syntax.Tree, n syntax.Node) bool {
	list, before := n.Parent(), n.Prev()
	if before.Exists() && before.EndLine() == n.Line() {
		return false
	}
	if list.Kind() == syntax.Root { // a fragment, which can start at any depth
		return true
	}
	this, header := indentOf(tree, n), list
	if list.Kind() != syntax.CaseGroup {
		header = list.Header()
	}
	if outer := indentOf(tree, header); this.narrow <= outer.narrow && this.wide <= outer.wide {
		return false
	}
	return !before.In(syntax.Statements) || this.levelWith(indentOf(tree, before)) || this.levelWith(indentOf(tree, list.First().Next()))
}

// indent is a width with tabs of 4 columns and of 8, as either can be what its author saw.
type indent struct{ narrow, wide int }

func (a indent) levelWith(b indent) bool { return a.narrow == b.narrow || a.wide == b.wide }

func indentOf(tree *syntax.Tree, n syntax.Node) (width indent) {
	for _, c := range tree.Indent(n.Line()) {
		if c == '\t' {
			width.narrow, width.wide = width.narrow|3, width.wide|7
		}
		width.narrow++
		width.wide++
	}
	return width
}
