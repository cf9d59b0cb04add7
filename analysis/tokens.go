package analysis

import (
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Token is a token of Java text.
type Token struct {
	source.Span
	// Construct names what the token belongs to where Giménez and Paredes would replace it by one word:
	// the header of a loop or a branch, or a literal. Else it is empty.
	Construct string
}

var constructs = [syntax.Kinds]string{
	syntax.For: "FOR_HEADER", syntax.ForEach: "FOR_HEADER", syntax.While: "WHILE_HEADER",
	syntax.If: "IF_HEADER", syntax.Switch: "SWITCH_HEADER",
	syntax.String: "STRING", syntax.Character: "CHARACTER", syntax.Number: "NUMBER",
}

// Tokens gives the tokens of text in order, without comments. A string literal is one token.
// Text over a limit has none.
func Tokens(text []byte) []Token {
	tree, err := syntax.Parse(source.New(text))
	if err != nil {
		return nil
	}
	defer tree.Release()
	tokens := make([]Token, 0, tree.Len())
	construct, end := "", 0
	for i := 2; i < tree.Len(); i++ {
		n := tree.Node(i)
		if n.Start() >= end {
			if construct = constructs[n.Kind()]; construct != "" {
				end = headerEnd(n)
			}
		}
		if n.IsToken() {
			tokens = append(tokens, Token{n.Span(), construct})
		}
	}
	return tokens
}

func headerEnd(n syntax.Node) int {
	for child := range n.Children() {
		if child.IsBranch() || child.Kind() == syntax.SwitchBlock {
			return child.Prev().End()
		}
	}
	return n.End()
}
