package syntax

import (
	"bytes"
	"regexp"
	"slices"
	"sync"
)

// A respelling turns syntax that the grammar lacks into the nearest that it has, by
// overwriting the first group of a pattern. Lengths stay, so every offset holds.
type respelling struct {
	pattern *regexp.Regexp
	rewrite func(group []byte)
}

var respellings = sync.OnceValue(func() []respelling {
	blank := func(group []byte) { copy(group, bytes.Repeat([]byte{' '}, len(group))) }
	asName := func(group []byte) { group[0] = '_' }
	joined := func(group []byte) { copy(group, bytes.ReplaceAll(group, []byte{'.'}, []byte{'_'})) }
	return []respelling{
		{regexp.MustCompile(`\bimport +(module) +\w`), blank},
		{regexp.MustCompile(`\b(super|this) *\(`), asName},                          // after other statements
		{regexp.MustCompile(`\b((?:\w+\.)+)[A-Z]\w*(?:<[^()]*>)? *\(`), joined},     // a qualified record pattern
		{regexp.MustCompile(`\bcase +(final) `), blank},                             // a final pattern
		{regexp.MustCompile(`\bcase +[\w.<>?]+ +_((?: *, *[\w.<>?]+ +_)+)`), blank}, // several unnamed patterns
		{regexp.MustCompile(`((?:@[\w.]*\w(?:\([^()]*\))? *)+)\.\.\.`), blank},      // annotated varargs
	}
})

// mayBeNewer spares the patterns for most half-typed lines. It holds for all that one of them matches.
func mayBeNewer(lines []byte) bool {
	for i := 1; i < len(lines); i++ {
		if lines[i-1] == '.' && 'A' <= lines[i] && lines[i] <= 'Z' { // a pattern can stand far below its keyword
			return true
		}
	}
	return slices.ContainsFunc([]string{"module", "super", "this(", "this ", "case", "..."},
		func(word string) bool { return bytes.Contains(lines, []byte(word)) })
}

// respelled gives input with newer syntax respelled on the lines of small errors, or nil if there is none.
func respelled(input []byte, tree *Tree) []byte {
	const smallError = 400 // bytes
	var changed []byte
	done := 0
	for _, e := range tree.Errors {
		start := max(done, int(tree.Lines[tree.Text.LineOf(e.Start)].Start))
		end := int(tree.Lines[tree.Text.LineOf(e.End)].End)
		if end <= start || end-start > smallError || !mayBeNewer(input[start:end]) {
			continue
		}
		if changed == nil {
			changed = bytes.Clone(input)
		}
		lines := changed[start:end]
		for _, r := range respellings() {
			for _, match := range r.pattern.FindAllSubmatchIndex(lines, -1) {
				r.rewrite(lines[match[2]:match[3]])
			}
		}
		done = end
	}
	if bytes.Equal(changed, input) {
		return nil
	}
	return changed
}
