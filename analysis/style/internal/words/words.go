// Package words holds the word lists that features look things up in.
//
// english.txt is made from SCOWL, whose licence is in LICENSE.scowl. jdk.txt names the JDK's public types.
// make-lists.sh writes both.
package words

import (
	_ "embed"
	"strings"
)

var (
	//go:embed english.txt
	english string
	//go:embed jdk.txt
	jdk string
)

// IsEnglish reports whether a lower-case word of two or more letters is English.
func IsEnglish(word string) bool { return hasLine(english, word) }

// IsJDKClass reports whether the JDK has a class of that simple name that other code can construct.
func IsJDKClass(name string) bool { return hasLine(jdk, name) }

// IsJDKSupertype reports whether it has a type of that name that an anonymous class can extend.
func IsJDKSupertype(name string) bool { return IsJDKClass(name) || hasLine(jdk, name+"{}") }

// hasLine searches sorted lines where they lie, so that starting the program costs nothing.
func hasLine(lines, wanted string) bool {
	for lines != "" {
		start := strings.LastIndexByte(lines[:len(lines)/2], '\n') + 1
		line, rest, _ := strings.Cut(lines[start:], "\n")
		switch {
		case line == wanted:
			return true
		case line < wanted:
			lines = rest
		default:
			lines = lines[:start]
		}
	}
	return false
}
