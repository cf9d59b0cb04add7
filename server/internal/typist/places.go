package typist

import (
	"errors"
	"regexp"

	"github.com/traitlens/traitlens/analysis/source"
)

// Places gives line starts that are spread evenly over a text, each just after a statement that declares a local
// variable or makes a call and just before an if, so in the middle of a method.
func Places(text []byte, count int) ([]int, error) {
	between := regexp.MustCompile(`(?m)^[ \t]+\w[\w.<>\[\] ]*(?: = [^\n{}]*|\([^\n{}]*\));\r?\n([ \t]+if ?\()`)
	var comments []source.Span
	for _, found := range regexp.MustCompile(`(?s)/\*.*?\*/`).FindAllIndex(text, -1) {
		comments = append(comments, source.Span{Start: found[0], End: found[1]})
	}
	var all []int
	for _, found := range between.FindAllSubmatchIndex(text, -1) {
		for len(comments) > 0 && comments[0].End <= found[2] {
			comments = comments[1:]
		}
		if len(comments) == 0 || !comments[0].Contains(found[2]) {
			all = append(all, found[2])
		}
	}
	if len(all) == 0 {
		return nil, errors.New("no place between two statements to type at")
	}
	places := make([]int, count)
	for i := range places {
		places[i] = all[(2*i+1)*len(all)/(2*count)]
	}
	return places, nil
}
