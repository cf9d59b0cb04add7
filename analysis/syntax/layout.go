package syntax

// Headed is the kinds whose body's brace can stand at the end of their header or below it.
var Headed = Members.Union(Compound).With(Catch, Finally)

// FollowsOnLine reports whether a token comes before the node on its line.
func (n Node) FollowsOnLine() bool {
	before := n.TokenBefore()
	return before.Exists() && before.EndLine() == n.Line()
}

// FirstStretch gives the first of some comments, with those that follow it if all are whole `//` lines.
func (t *Tree) FirstStretch(comments []Comment) []Comment {
	wholeLine := func(c Comment) bool { return int(t.Lines[c.Line].Content) == c.Start && t.IsLineComment(c) }
	n := 1
	for n < len(comments) && comments[n].Line == comments[n-1].Line+1 && wholeLine(comments[n-1]) && wholeLine(comments[n]) {
		n++
	}
	return comments[:n]
}
