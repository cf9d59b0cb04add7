package syntax

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/java"
)

// symbolList has the name of each of the grammar's symbols.
var symbolList = sync.OnceValue(func() []string {
	language := java.GetLanguage()
	names := make([]string, language.SymbolCount())
	for symbol := range names {
		names[symbol] = language.SymbolName(sitter.Symbol(symbol))
	}
	return names
})

var kindOfSymbol = sync.OnceValue(func() []Kind {
	byName := map[string]Kind{}
	for kind, names := range symbolNames {
		for name := range strings.FieldsSeq(names) {
			byName[name] = Kind(kind)
		}
	}
	kinds := make([]Kind, len(symbolList()))
	for symbol, name := range symbolList() {
		kinds[symbol] = cmp.Or(byName[name], Other)
	}
	return kinds
})

// kindOf gives Error for the symbol that the parser adds to the grammar's.
func kindOf(v visit) Kind {
	if kinds := kindOfSymbol(); int(v.symbol) < len(kinds) {
		return kinds[v.symbol]
	}
	return Error
}

// symbolOf gives one of a kind's symbols.
func symbolOf(kind Kind) uint16 { return uint16(slices.Index(kindOfSymbol(), kind)) }
