package feature

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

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
	inner := source.Span{Start: c.Start + len("//"), End: c.End - len("*/")*oneIf(block)}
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
	maxDoubts     = 2000
)

// findCode sets code on the lines of one stretch that are commented-out code.
func (s *Scanner) findCode(lines []commentLine) {
	// Most comments have no character that could end a statement, and need no parser.
	text, last := s.tree.Text, len(lines)-1
	for last >= 0 && (lines[last].javadoc || !bytes.ContainsAny(text.Slice(lines[last].body), ";{}")) {
		last--
	}
	previous := -1 // the last line of code
	for i := 0; i <= last && s.doubts < maxDoubts; i++ {
		unit, length := s.unitAt(lines[i : last+1])
		if length == 0 {
			continue
		}
		if !codeMemo.answer(xxhash.Sum64(unit), func() bool { return isCode(unit) }) {
			s.doubts++
			continue
		}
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

var codeMemo memo

// unitAt gives the fewest lines from the first on that could be a statement, a member or the header of one.
func (s *Scanner) unitAt(lines []commentLine) (unit []byte, length int) {
	var joined, before []byte
	for i, l := range lines[:min(len(lines), maxUnitLines)] {
		line := syntax.Code(s.tree.Text.Slice(l.body))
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
		if whole := !syntax.StopsInExpression(joined); whole {
			return joined, i + 1
		} else if unit == nil {
			unit, length = joined, i+1 // should its brackets never be closed
		}
	}
	return unit, length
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

// startsLikeProse reports whether a line starts with three words of which none is a keyword, as no Java does.
func startsLikeProse(line []byte) bool {
	for range 3 {
		word := syntax.FirstWord(line)
		if len(word) == 0 || isKeyword(word) {
			return false
		}
		line = bytes.TrimLeft(line[len(word):], " ")
	}
	return true
}

func isKeyword(word []byte) bool {
	switch string(word) {
	case "abstract", "assert", "boolean", "byte", "case", "char", "class", "default", "do", "double", "else", "enum",
		"extends", "final", "float", "implements", "import", "instanceof", "int", "interface", "long", "native", "new",
		"private", "protected", "public", "record", "return", "sealed", "short", "static", "strictfp", "synchronized",
		"throw", "throws", "transient", "void", "volatile", "yield":
		return true
	}
	return false
}

// isCode judges whole lines that end as a statement does.
func isCode(unit []byte) bool {
	code := bytes.TrimSpace(unit)
	if code[0] == '}' {
		if code = bytes.TrimLeft(code, "}); \t\n"); len(code) == 0 {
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
	return true
}

var statementExpressions = syntax.SetOf(syntax.Assignment, syntax.Update, syntax.Call, syntax.NewObject, syntax.Switch)

// readsAsProse reports whether a node that the grammar accepts is more likely words than Java.
func readsAsProse(n syntax.Node) bool {
	first := n.First()
	switch n.Kind() {
	case syntax.ExpressionStatement: // done;
		return !first.In(statementExpressions) && n.Parent().Kind() != syntax.CaseRule
	case syntax.Labelled: // TODO: round(up);
		return !n.Last().In(syntax.Loops) || !hasLower(first.Text())
	case syntax.Constructor: // otherwise {
		return !n.Child(syntax.Parameters).Exists()
	case syntax.Method: // see round();
		return isLowerCaseType(first) && !n.Child(syntax.Block).Exists()
	case syntax.Variable: // first case;  assume n = 0;
		value := n.Child(syntax.Declarator).Child(syntax.Assign).Next()
		return isLowerCaseType(first) && (!value.Exists() || value.Kind() == syntax.Number)
	case syntax.Dot: // e.g. round(up);
		return n.Prev().End() == n.Start() && n.Next().Start() > n.End() && n.Next().Line() == n.Line()
	default:
		return false
	}
}

func isLowerCaseType(n syntax.Node) bool {
	first, _ := utf8.DecodeRune(n.Text())
	return n.Kind() == syntax.TypeName && unicode.IsLower(first) && string(n.Text()) != "var"
}
