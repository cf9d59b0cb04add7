package comments

import (
	"bytes"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// commentLine is the part of a comment that lies on one line.
type commentLine struct {
	comment syntax.Comment
	line    int
	whole   source.Span
	body    source.Span // without markers and white space
	// neutral lines are empty, or a comment in the comment. They join the code on both sides of them.
	neutral, javadoc bool
	code             bool
}

func appendCommentLines(lines []commentLine, tree *syntax.Tree, c syntax.Comment) []commentLine {
	text, block := tree.Text.Slice(c.Span), !tree.IsLineComment(c)
	javadoc := bytes.HasPrefix(text, []byte("/**")) || bytes.HasPrefix(text, []byte("/// "))
	inner := source.Span{Start: c.Start + len("//"), End: c.End - len("*/")*measure.OneIf(block)}
	for line := c.Line; line <= c.EndLine; line++ {
		l := commentLine{comment: c, line: line, javadoc: javadoc}
		l.whole = source.Span{Start: max(c.Start, int(tree.Lines[line].Content)), End: min(c.End, int(tree.Lines[line].End))}
		start := max(l.whole.Start, inner.Start)
		raw := tree.Text.Bytes()[start:max(start, min(l.whole.End, inner.End))]
		body := bytes.TrimLeft(raw, " \t*/")
		markers := raw[:len(raw)-len(body)]
		if start += len(markers); block && line == c.EndLine {
			body = bytes.TrimRight(body, "*")
		}
		l.body = source.Span{Start: start, End: start + len(bytes.TrimRight(body, " \t"))}
		l.neutral = l.body.Start == l.body.End || bytes.ContainsRune(markers, '/') || !block && bytes.ContainsRune(markers, '*')
		lines = append(lines, l)
	}
	return lines
}

// These bound the work that a comment can cause. Real statements are far smaller.
const (
	maxUnitLines  = 100
	maxUnitBytes  = 8000
	maxUnitAngles = 60 // `a<a<a<…` takes the parser quadratic time

	// A stretch's budget is its own, so that it reads the same in a segment as in the whole file. Once
	// that is spent, the rest is prose. The work is thus in proportion to the text.
	maxFailures   = 100 // parses that find no code
	budgetPerByte = 64  // a byte that is searched for the end of a unit costs 1
	failureCost   = 16  // and one in a parse that finds no code costs this
)

// findCode sets code on the lines of one stretch that are commented-out code.
func findCode(s *measure.Scanner, lines []commentLine) {
	// Most comments have no character that could end a statement, and need no parser.
	text, last := s.Tree.Text, len(lines)-1
	for last >= 0 && (lines[last].javadoc || !bytes.ContainsAny(text.Slice(lines[last].body), ";{}")) {
		last--
	}
	if last < 0 || hasJob(s.Tree, lines[0]) {
		return
	}
	previous, depth := -1, 0 // the last line of code, and the braces that are open after it
	budget, failures := budgetPerByte*(lines[last].whole.End-lines[0].whole.Start), 0
	for i := 0; i <= last && budget > 0 && failures < maxFailures; i++ {
		unit, length, searched := unitAt(s, lines[i:last+1])
		budget -= searched
		inBlock := depth > 0
		if length == 0 || !inBlock && isTwoWords(unit) {
			continue
		}
		if !codeMemo.Answer(syntax.Mix(xxhash.Sum64(unit), uint64(measure.OneIf(inBlock))), func() bool { return isCode(unit, inBlock) }) {
			budget, failures = budget-failureCost*len(unit), failures+1
			continue
		}
		above := lines[previous+1 : i]
		if !inBlock && (introducesExample(s.Tree, above, lines[i]) || previous < 0 && closesProse(s.Tree, above, unit)) {
			break
		}
		depth = max(0, depth+bytes.Count(unit, []byte{'{'})-bytes.Count(unit, []byte{'}'}))
		from := i
		if previous >= 0 && !slices.ContainsFunc(lines[previous+1:i], func(l commentLine) bool { return !l.neutral }) {
			from = previous
		}
		for previous = i + length - 1; from <= previous; from++ {
			lines[from].code = true
		}
		i = previous
	}
	// Where there is nothing but code, the lines with its markers go with it.
	if previous >= 0 && !slices.ContainsFunc(lines, func(l commentLine) bool { return !l.code && l.body.End > l.body.Start }) {
		for i := range lines {
			lines[i].code = true
		}
	}
}

const closers = "}); \t\n"

var codeMemo measure.Memo

// unitAt gives the fewest lines from the first on that could be a statement, a member or the header of one,
// and the number of bytes that it searched for open brackets.
func unitAt(s *measure.Scanner, lines []commentLine) (unit []byte, length, searched int) {
	var joined, before []byte
	for i, l := range lines[:min(len(lines), maxUnitLines)] {
		line := syntax.Code(s.Tree.Text.Slice(l.body))
		if i > 0 && (len(line) == 0 || l.neutral && !lines[0].neutral) {
			continue
		}
		if len(line) == 0 || l.javadoc || len(joined)+len(line) > maxUnitBytes || startsLikeProse(line) || i > 0 && !carriesOn(before, line) {
			break
		}
		joined, before = append(append(joined, line...), '\n'), line
		if !endsStatement(line) {
			continue
		}
		if searched += len(joined); !syntax.StopsInExpression(joined) {
			return joined, i + 1, searched
		} else if unit == nil {
			unit, length = joined, i+1 // should its brackets never be closed
		}
	}
	return unit, length, searched
}

func endsStatement(line []byte) bool { return bytes.ContainsAny(line[len(line)-1:], ";{}") }

// carriesOn reports whether a line reads as the rest of the one before. Joined to
// a heading, a line can parse by chance: `result` and `x = 1;` make a declaration.
func carriesOn(before, line []byte) bool {
	last := before[len(before)-1]
	switch word := string(syntax.FirstWord(before)); {
	case last == ':':
		return word == "case" || word == "default" || bytes.ContainsRune(before, '?')
	case last == '.':
		return bytes.ContainsAny(before, "(=")
	case syntax.IsWordByte(last) && syntax.IsWordByte(line[0]):
		return before[0] == '@' || bytes.HasSuffix(before, []byte("else")) || word == "do" ||
			slices.Contains([]string{"throws", "extends", "implements"}, string(syntax.FirstWord(line)))
	default:
		return true
	}
}

// isCode judges whole lines that end as a statement does. In a commented-out block, `Node next;` is beyond doubt.
func isCode(unit []byte, inBlock bool) bool {
	code := bytes.TrimSpace(unit)
	if string(code) == "{{{" || string(code) == "}}}" { // an editor's fold markers
		return inBlock
	}
	if code[0] == '}' {
		if code = bytes.TrimLeft(code, closers); len(code) == 0 {
			return true
		}
	}
	if code[0] == ';' || bytes.Count(code, []byte{'<'}) > maxUnitAngles {
		return false
	}
	tree := syntax.ParseFragment(code)
	if tree == nil {
		return false
	}
	defer tree.Release()
	for i := 2; i < tree.Len(); i++ {
		if readsAsProse(tree.Node(i)) {
			return false
		}
	}
	return inBlock || !couldBeSentence(tree.Root().First())
}
