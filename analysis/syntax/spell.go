package syntax

import (
	"bytes"
	"strings"
	"sync"
)

// A class of token says which white space next to it matters to the grammar.
type class uint8

const (
	separator class = iota // a bracket, a comma or a semicolon
	operator
	dot
	number
	operand  // a name, a keyword, a string or a character
	verbatim // what is too unusual to tell
	classes
)

// needsSpace says whether two tokens could read otherwise without the space between them.
var needsSpace = [classes][classes]bool{
	operator: {operator: true, dot: true, verbatim: true},
	dot:      {operator: true, dot: true, number: true, verbatim: true},
	number:   {dot: true, number: true, operand: true, verbatim: true},
	operand:  {number: true, operand: true, verbatim: true},
	verbatim: {operator: true, dot: true, number: true, operand: true, verbatim: true},
}

var (
	simplestName, simplestString, simplestCharacter = []byte("x"), []byte(`""`), []byte("'x'")
	simplestInteger, simplestFloat                  = []byte("0"), []byte("0.0")
)

// simplest gives what stands for a token in a skeleton.
func simplest(token []byte, keywords *wordSet) ([]byte, class) {
	switch c := token[0]; c {
	case '(', ')', '[', ']', '{', '}', ',', ';':
		return token, separator
	case '.':
		return token, dot
	case '"':
		if !bytes.HasPrefix(token, []byte(`"""`)) && hasPlainEscapes(token) {
			return simplestString, operand
		}
	case '\'':
		if len(token) > len("''") {
			return simplestCharacter, operand
		}
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		whole, fraction, hasDot := bytes.Cut(token, []byte{'.'})
		if allDigits(whole) && allDigits(fraction) && (c != '0' || len(whole) == 1) {
			if hasDot {
				return simplestFloat, number
			}
			return simplestInteger, number
		}
	default:
		if !isWordByte[c] {
			return token, operator
		} else if mayJoinKeyword(token) {
			return token, verbatim
		} else if keywords.mayHave(token) || !isASCII(token) {
			return token, operand
		}
		return simplestName, operand
	}
	return token, verbatim
}

// mayJoinKeyword reports whether the grammar could take a word, or its start, for a part of `@interface` or `non-sealed`.
func mayJoinKeyword(word []byte) bool {
	return word[0] == 'i' && bytes.HasPrefix(word, []byte("interface")) ||
		word[0] == 's' && bytes.HasPrefix(word, []byte("sealed")) || string(word) == "non"
}

func allDigits(text []byte) bool {
	for _, c := range text {
		if !isDigit(c) {
			return false
		}
	}
	return true
}

func isASCII(text []byte) bool {
	var all byte
	for _, c := range text {
		all |= c
	}
	return all < 0x80
}

// hasPlainEscapes reports whether every escape in a closed string is one of Java's.
func hasPlainEscapes(literal []byte) bool {
	for {
		i := bytes.IndexByte(literal, '\\')
		if i < 0 {
			return true
		} else if bytes.IndexByte([]byte(`btnfrs"'\01234567`), literal[i+1]) < 0 {
			return false
		}
		literal = literal[i+2:]
	}
}

// wordSet is a Bloom filter. A name that is taken for a keyword stays as it is, which only makes its skeleton rarer.
type wordSet [1 << 8]uint64

func bitOf(word []byte) uint32 {
	return (uint32(len(word)) | uint32(word[0])<<8 | uint32(word[len(word)/2])<<16 | uint32(word[len(word)-1])<<24) * 0x9E3779B1 >> 18
}

func (s *wordSet) mayHave(word []byte) bool {
	bit := bitOf(word)
	return s[bit/64]>>(bit%64)&1 != 0
}

// keywords has the words that are more than names to the grammar. Most are the names of their symbols.
var keywords = sync.OnceValue(func() *wordSet {
	set := new(wordSet)
	for _, word := range append([]string{"_", "boolean", "null", "void"}, symbolList()...) {
		if word == "_" || !strings.Contains(word, "_") {
			bit := bitOf([]byte(word))
			set[bit/64] |= 1 << (bit % 64)
		}
	}
	return set
})
