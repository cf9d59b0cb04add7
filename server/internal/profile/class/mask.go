package class

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Excerpt is a few lines of a submission, with nothing that tells whose they are.
type Excerpt struct {
	Text    string
	Marked  []bool // by line: those that show the subject
	Against Against
	flaws   int // what makes it a worse example
}

// Against is the habit that some code departs from. The zero value is none.
type Against struct {
	Words    string // of its variant
	OfCourse bool
}

// token is a token with the blanks before it. A word is one that the author chose: a name, a number or a character.
type token struct {
	blanks, text string
	isWord       bool
}

// codeLine is a line's tokens, without comments and the contents of strings.
type codeLine struct {
	tokens []token
	marked bool
}

// codeLines is a file's, by their index. A package or an import leaves its line empty.
type codeLines []codeLine

func codeOf(tree *syntax.Tree) codeLines {
	lines, end := make(codeLines, tree.Text.Lines()), 0
	for i := 2; i < tree.Len(); i++ {
		n := tree.Node(i)
		if n.Kind() == syntax.Package || n.Kind() == syntax.Import {
			i = n.After() - 1
		} else if n.IsToken() && n.End() > n.Start() {
			t := token{text: string(n.Text()), isWord: n.In(chosenKinds)}
			if t.text[0] == '"' {
				t.text, t.isWord = `"…"`, false
			}
			before := tree.Text.Slice(source.Span{Start: max(end, tree.Text.LineStart(n.Line())), End: n.Start()})
			t.blanks = string(before[:len(before)-len(bytes.TrimLeft(before, " \t"))])
			lines[n.Line()].tokens, end = append(lines[n.Line()].tokens, t), n.End()
		}
	}
	return lines
}

var chosenKinds = syntax.SetOf(syntax.Name, syntax.TypeName, syntax.Number, syntax.Character)

func (lines codeLines) words() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, line := range lines {
			for _, t := range line.tokens {
				if t.isWord && !yield(t.text) {
					return
				}
			}
		}
	}
}

// cut is an excerpt before it is masked. It has a part for each place.
type cut []part

type part struct {
	lines     codeLines
	shortened bool
	against   Against
}

const (
	contextLines = 2 // round a place of a line or two
	mostCutLines = 12
	mostLineSize = 80 // tokens
	wideLine     = 56 // characters, from which it must be scrolled on a laptop
)

// cut gives the code of a place, whose lines count from 1, or nil if it has none that fits a page.
func (lines codeLines) cut(first, last int) cut {
	if last > len(lines) || lines[first-1].tokens == nil {
		return nil
	}
	context := 0
	if last-first < contextLines {
		context = contextLines
	}
	var p part
	for i := max(first-1-context, 0); i < min(last+context, len(lines)) && !p.shortened; i++ {
		switch tokens := lines[i].tokens; {
		case len(tokens) > mostLineSize:
			return nil
		case tokens != nil && len(p.lines) == mostCutLines:
			p.shortened = true
		case tokens != nil:
			p.lines = append(p.lines, codeLine{tokens, context > 0 && first <= i+1 && i+1 <= last})
		}
	}
	return cut{p}
}

// twin cuts the code from a line that a copy repeats. They can be laid out differently, but close as many statements.
func (lines codeLines) twin(first int, copied codeLines) cut {
	for last, left := first, copied.statementEnds(); last <= len(lines); last++ {
		if left -= lines[last-1 : last].statementEnds(); left <= 0 {
			return lines.cut(first, last)
		}
	}
	return nil
}

func (lines codeLines) statementEnds() (n int) {
	for _, line := range lines {
		for _, t := range line.tokens {
			if t.text == ";" || t.text == "}" {
				n++
			}
		}
	}
	return n
}

// beside gives both cuts, or nil if either is missing.
func (c cut) beside(other cut) cut {
	if c == nil || other == nil {
		return nil
	}
	return slices.Concat(c, other)
}

func (c cut) isShortened() bool {
	return slices.ContainsFunc(c, func(p part) bool { return p.shortened })
}

func (c cut) hash() (sum uint64) {
	for _, p := range c {
		for word := range p.lines.words() {
			sum = syntax.Mix(sum, xxhash.Sum64String(word))
		}
	}
	return sum
}

// masked puts a stand-in for each word that is not harmless, and the same one wherever the word comes again.
func (c cut) masked(harmless func(word string) bool) (e Excerpt) {
	var lines []string
	standIns := map[string]string{}
	for i, p := range c {
		if i > 0 {
			lines, e.Marked = append(lines, ""), append(e.Marked, false)
		}
		if p.lines[0].tokens[0].text == "}" { // it starts in the middle of something
			e.flaws += contextLines
		}
		margin := p.lines.margin()
		for _, line := range p.lines {
			var text strings.Builder
			for _, t := range line.tokens {
				if t.isWord && !isSmallNumber(t.text) && !harmless(t.text) {
					if standIns[t.text] == "" {
						standIns[t.text] = standIn(t.text, len(standIns)+1)
					}
					t.text = standIns[t.text]
				}
				text.WriteString(t.blanks + t.text)
			}
			shown := strings.TrimPrefix(text.String(), margin)
			lines, e.Marked, e.flaws = append(lines, shown), append(e.Marked, line.marked), e.flaws+len(shown)/wideLine
		}
		if p.shortened {
			lines, e.Marked, e.flaws = append(lines, "…"), append(e.Marked, false), e.flaws+mostCutLines
		}
	}
	e.Text, e.Against, e.flaws = strings.Join(lines, "\n"), c[0].against, e.flaws+len(standIns)
	return e
}

// margin is the indentation that all the lines share.
func (lines codeLines) margin() string {
	margin := lines[0].tokens[0].blanks
	for _, line := range lines {
		for !strings.HasPrefix(line.tokens[0].blanks, margin) {
			margin = margin[:len(margin)-1]
		}
	}
	return margin
}

func isSmallNumber(word string) bool { return len(word) <= 3 && unicode.IsDigit(rune(word[0])) }

// standIn keeps a name's case and its underscore, which a lesson on names is about.
func standIn(word string, number int) string {
	name, first := "name", []rune(word)[0]
	switch {
	case first == '\'':
		return "'?'"
	case first == '.' || unicode.IsDigit(first):
		return "0"
	case unicode.IsUpper(first) && word == strings.ToUpper(word):
		name = "NAME"
	case unicode.IsUpper(first):
		name = "Name"
	}
	if strings.Contains(word, "_") {
		name += "_"
	}
	return name + strconv.Itoa(number)
}
