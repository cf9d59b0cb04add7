package comments

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis/style/names"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// What parses as Java and is prose all the same. The fix deletes what is taken for code, so in doubt it is prose.

// hasJob reports whether a comment's form or place shows that it is there on purpose, whatever it holds.
func hasJob(tree *syntax.Tree, first commentLine) bool {
	c := first.comment
	text := tree.Text.Slice(c.Span)
	// Native code for GWT, J2ObjC and jnigen, and JML's specifications.
	if slices.ContainsFunc([]string{"/*-{", "/*-[", "/*JNI", "/*@ ", "//@ "}, func(p string) bool { return bytes.HasPrefix(text, []byte(p)) }) {
		return true
	}
	if int(tree.Lines[c.Line].Content) == c.Start {
		return false
	}
	before, body := tree.Node(tree.IndexFrom(c.Start)-1), tree.Text.Slice(first.body)
	if before.EndLine() != c.Line {
		return false
	}
	switch owner := before.Parent(); {
	case isNative(owner) || isNative(owner.Parent()):
		return !tree.IsLineComment(c)
	case c.Line != c.EndLine:
		return false
	case owner.Kind() == syntax.Do:
		return labels(body, owner.Child(syntax.Block))
	case owner.Kind() == syntax.Field: // int mask = 0x3FF; // bits(0, 9);
		rest := bytes.TrimSpace(body[len(syntax.FirstWord(body)):])
		return len(rest) > 0 && (rest[0] == '(' || rest[0] == '=')
	}
	for before.Kind() == syntax.Semicolon || string(before.Text()) == ")" {
		before = before.TokenBefore()
	}
	return before.Kind() == syntax.CloseBrace && before.Line() == c.Line && labels(body, before.Parent())
}

func isNative(n syntax.Node) bool {
	if n.Kind() != syntax.Method {
		return false
	}
	for modifier := range n.Child(syntax.Modifiers).Children() {
		if string(modifier.Text()) == "native" {
			return true
		}
	}
	return false
}

// labels reports whether the comment after a block's closing brace says what ends there.
func labels(comment []byte, block syntax.Node) bool {
	word := string(syntax.FirstWord(comment))
	continues := word == "else" || word == "catch" || word == "finally"
	if strings.EqualFold(word, "end") || !continues && bytes.HasSuffix(comment, []byte{'{'}) {
		return true
	}
	if block.Parent().In(syntax.Lists) {
		return false
	}
	for part := block.Prev(); part.Exists() && part.Kind() != syntax.Block; part = part.Prev() {
		if string(part.FirstToken().Text()) == word {
			return true
		}
	}
	return false
}

var introductions = sync.OnceValue(func() (p struct{ example, leadIn, disabled *regexp.Regexp }) {
	const example = `examples?|usage|e\.g|for instance|such as|like (this|so)|as follows|equivalent|pseudo-?code|ejemplo|exemplo|exemple|beispiel`
	p.example = regexp.MustCompile(`(?i)^(` + example + `)\b[:. ]|\b(` + example + `)\b([^;{}]*[^;{}])?$|<pre>|<code>|\{@code|\{@snippet|` + "```")
	p.leadIn = regexp.MustCompile(`(?i)(:|\w (as|like|is|be|to|of|by|with|using|than|call|write))$`)
	p.disabled = regexp.MustCompile(`(?i)^(case|default|was|before|todo|fixme)\b|\b(old|previous|original|debug|debugging|disabled|removed|unused|uncomment)\b`)
	return p
})

// introducesExample reports whether the lines of a comment above some code present it to the reader.
func introducesExample(tree *syntax.Tree, above []commentLine, code commentLine) bool {
	nearest := true
	for _, l := range slices.Backward(above) {
		if l.neutral {
			continue
		}
		text, phrases := tree.Text.Slice(l.body), introductions()
		if phrases.example.Match(text) {
			return true
		}
		if nearest && !endsStatement(text) && !phrases.disabled.Match(text) && (phrases.leadIn.Match(text) || setsOff(tree, l, code)) {
			return true
		}
		nearest = false
	}
	return false
}

// closesProse reports whether a unit is only the end of a brace that the prose above it opened.
func closesProse(tree *syntax.Tree, above []commentLine, unit []byte) bool {
	return len(bytes.Trim(unit, closers)) == 0 &&
		slices.ContainsFunc(above, func(l commentLine) bool { return bytes.ContainsRune(tree.Text.Slice(l.body), '{') })
}

// setsOff reports whether code is indented under a sentence, behind markers that line up.
func setsOff(tree *syntax.Tree, sentence, code commentLine) bool {
	margin := func(l commentLine) int { return l.body.Start - l.whole.Start }
	return margin(sentence) > 0 && margin(code) >= margin(sentence)+2 &&
		bytes.Equal(tree.Indent(sentence.line), tree.Indent(code.line)) && startsLikeProse(tree.Text.Slice(sentence.body))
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

// isTwoWords reports, without a parse, whether a unit is like `see above;` or `Print result;`.
func isTwoWords(unit []byte) bool {
	first := syntax.FirstWord(unit)
	rest := bytes.TrimLeft(unit[len(first):], " \t")
	second := syntax.FirstWord(rest)
	if len(second) == 0 || string(bytes.TrimSpace(rest[len(second):])) != ";" {
		return false
	}
	switch string(first) {
	case "return":
		return slices.Contains([]string{"early", "here", "immediately", "nothing"}, string(second))
	case "throw":
		return string(second) == "exception" || string(second) == "error"
	case "double":
		return string(second) == "check"
	case "import":
		return true
	case "package":
		return false
	}
	return !isKeyword(first) && isPlainWord(first)
}

// isPlainWord reports whether a name could as well be a word that starts a sentence: Print or Node, but not TreeNode.
func isPlainWord(name []byte) bool {
	_, size := utf8.DecodeRune(name)
	if slices.Contains([]string{"var", "String", "Integer", "Long", "Double", "Float", "Boolean", "Scanner"}, string(name)) {
		return false
	}
	isWord := func(sameCase func(rune) bool) bool {
		return !bytes.ContainsFunc(name[size:], func(r rune) bool { return !sameCase(r) })
	}
	return size < len(name) && (isWord(unicode.IsLower) || isWord(unicode.IsUpper)) || !names.StartsWithCapital(name)
}

var statementExpressions = syntax.SetOf(syntax.Assignment, syntax.Update, syntax.Call, syntax.NewObject, syntax.Switch)

// readsAsProse reports whether a node that the grammar accepts is more likely words than Java, wherever it stands.
func readsAsProse(n syntax.Node) bool {
	first := n.First()
	switch n.Kind() {
	case syntax.ExpressionStatement: // done;  O(n);
		return !first.In(statementExpressions) && n.Parent().Kind() != syntax.CaseRule || bytes.HasPrefix(n.Text(), []byte("O("))
	case syntax.Labelled: // TODO: round(up);
		return !n.Last().In(syntax.Loops) || names.StartsWithCapital(first.Text())
	case syntax.Constructor: // otherwise {
		return !n.Child(syntax.Parameters).Exists()
	case syntax.Method: // see round();
		return isLowerCaseType(first) && !n.Child(syntax.Block).Exists()
	case syntax.Variable: // first case;  assume n = 0;
		value := valueOfVariable(n)
		return isLowerCaseType(first) && (!value.Exists() || value.Kind() == syntax.Number)
	case syntax.Dot: // e.g. round(up);
		return n.Prev().End() == n.Start() && n.Next().Start() > n.End() && n.Next().Line() == n.Line()
	default:
		return false
	}
}

// couldBeSentence reports whether a statement reads as well as a sentence whose first word the parser took for a type.
func couldBeSentence(n syntax.Node) bool {
	first := n.First()
	if first.Kind() != syntax.TypeName || !isPlainWord(first.Text()) {
		return false
	}
	switch value := valueOfVariable(n); {
	case n.Kind() == syntax.Method: // Call reset();
		return !n.Child(syntax.Block).Exists()
	case n.Kind() != syntax.Variable || value.In(syntax.SetOf(syntax.NewObject, syntax.NewArray, syntax.ArrayInitializer, syntax.Cast)):
		return false
	case !value.Exists() || value.In(syntax.SetOf(syntax.Number, syntax.Boolean, syntax.Binary)): // Swap a, b;  Reset count = 0;
		return true
	default: // Let next = head;
		return slices.Contains(sentenceOpeners, strings.ToLower(string(first.Text())))
	}
}

var sentenceOpeners = strings.Fields("and assign assume because but default ensure hence here initialise initialize initially let " +
	"make means note now otherwise reset set since so suppose then therefore thus update when where")

func valueOfVariable(n syntax.Node) syntax.Node {
	return n.Child(syntax.Declarator).Child(syntax.Assign).Next()
}

func isLowerCaseType(n syntax.Node) bool {
	first, _ := utf8.DecodeRune(n.Text())
	return n.Kind() == syntax.TypeName && unicode.IsLower(first) && string(n.Text()) != "var"
}
