package syntax

import (
	"bytes"
	"slices"

	"github.com/traitlens/traitlens/analysis/source"
)

// Code is a line without the comment and the white space at its end.
func Code(line []byte) []byte { return line[:surveyOf(line, nil).lastCode] }

// StopsInExpression reports whether lines of code end inside round or square brackets, or an array's braces.
func StopsInExpression(lines []byte) bool {
	open := surveyOf(lines, nil).open
	if bytes.ContainsAny(open, ")]") {
		return true
	}
	before, _, _ := bytes.Cut(lines, []byte{'{'})
	before = bytes.TrimSpace(before)
	return len(open) > 0 && (bytes.HasSuffix(before, []byte{'='}) || bytes.HasSuffix(before, []byte{']'}))
}

// FirstWord is the name or keyword with which text starts.
func FirstWord(text []byte) []byte {
	end := 0
	for end < len(text) && isWordByte[text[end]] {
		end++
	}
	return text[:end]
}

// IsWordByte reports whether a byte can be part of a name, a keyword or a number.
func IsWordByte(c byte) bool { return isWordByte[c] }

// ParseFragment parses statements or members that were cut out of their surroundings,
// so that their brackets need not be balanced. It gives nil if they do not parse.
func ParseFragment(code []byte) *Tree {
	var before, after string
	switch word := string(FirstWord(code)); {
	case word == "else":
		before = "if(a){}"
	case word == "catch" || word == "finally":
		before = "try{}"
	case word == "case" || word == "default" && bytes.ContainsAny(code[:min(len(code), 10)], ":-"):
		before = "switch(a){"
	case word == "try" && !bytes.Contains(code, []byte("finally")):
		after = "finally{}"
	case word == "do" && !bytes.Contains(code, []byte("while")):
		after = "while(a)"
	}
	code = slices.Concat([]byte(before), code, []byte{'\n'})
	survey := surveyOf(code, nil)
	slices.Reverse(survey.open)
	code = slices.Concat(bytes.Repeat([]byte{'{'}, survey.surplus), code, survey.open, []byte(after+";"))
	if !Balanced(code) {
		return nil
	}
	if tree := parseClean(code); tree != nil || !bytes.Contains(code, []byte{'{'}) {
		return tree
	}
	return parseClean(slices.Concat([]byte("class C{"), code, []byte{'}'})) // a constructor or an initialiser
}

func parseClean(code []byte) *Tree {
	tree, err := ParseLocally(source.New(code))
	if err != nil || tree.Broken() {
		return nil
	}
	return tree
}
