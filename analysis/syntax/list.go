package syntax

import "sync"

// A list is a kind of node that holds items: the root, or a pair of braces.
type list struct {
	// An item parses by itself between before and after, and lies at depth there.
	before, after string
	depth         int32
	items         items
}

// items says where a list's items end.
type items uint8

const (
	statements items = iota // or members
	cases
	elements
	oneItem
)

var program = &list{"", "", 1, statements}

var lists = sync.OnceValue(func() []*list {
	byName := map[string]*list{
		"program":                         program,
		"block":                           {"{", "}", 2, statements},
		"constructor_body":                {"class C{C(){", "}}", 5, statements},
		"class_body":                      {"class C{", "}", 3, statements},
		"interface_body":                  {"interface C{", "}", 3, statements},
		"annotation_type_body":            {"@interface C{", "}", 3, statements},
		"enum_body":                       {"enum C{", "}", 3, oneItem},
		"module_body":                     {"module C{", "}", 3, oneItem},
		"switch_block":                    {"switch(C){", "}", 3, cases},
		"array_initializer":               {"C C={", "};", 4, elements},
		"element_value_array_initializer": {"@C({", "})C C;", 6, oneItem},
	}
	bySymbol := make([]*list, len(symbolList()))
	for symbol, name := range symbolList() {
		bySymbol[symbol] = byName[name]
	}
	return bySymbol
})

// listOf gives nil for a node that is no list.
func listOf(v visit) *list {
	if all := lists(); int(v.symbol) < len(all) {
		return all[v.symbol]
	}
	return nil
}

// itemEnd follows the tokens of an item, and finds where it ends. In doubt it goes on, as two items can pass for one.
type itemEnd struct {
	nesting                int // of round and square brackets
	ifs                    int // outside those
	begun, hasDo, hasAngle bool
	// inChain is set where it ends between `else` and `if`. The next item is then the branch, so that a chain has no skeleton of its own.
	inChain bool
}

// between reports whether an item ends with a token, given the next. It sees every token but those within braces.
func (e *itemEnd) between(items items, token, next []byte) bool {
	first := !e.begun
	e.begun = true
	switch c := token[0]; c {
	case '(', '[':
		e.nesting++
	case ')', ']':
		e.nesting--
	case '<':
		e.hasAngle = true
	case 'd':
		e.hasDo = e.hasDo || string(token) == "do"
	case 'i':
		if e.nesting == 0 && string(token) == "if" {
			e.ifs++
		}
	case 'e': // after another if or a do, a later else or while could belong to that
		e.inChain = string(token) == "else" && string(next) == "if" && items == statements && e.nesting == 0 && e.ifs == 1 && !e.hasDo
		return e.inChain
	case ',':
		return items == elements && e.nesting == 0 && !e.hasAngle && !first && next[0] != ','
	case ';', '}':
		if e.nesting > 0 {
			return false
		} else if items == cases {
			return string(next) == "case" || string(next) == "default"
		}
		return items == statements && (c == ';' || isWordByte[next[0]] || next[0] == '@') && !e.goesOnWith(next)
	}
	return false
}

func (e *itemEnd) goesOnWith(word []byte) bool {
	switch string(word) {
	case "else", "catch", "finally", "instanceof":
		return true
	}
	return e.hasDo && string(word) == "while"
}
