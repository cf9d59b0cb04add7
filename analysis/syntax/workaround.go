package syntax

import (
	"bytes"
	"slices"

	"github.com/traitlens/traitlens/analysis/source"
)

// The grammar lacks some legal Java. A workaround rewrites such code into the nearest that the grammar has:
//
//	import module java.sql;        import        java.sql;
//	case final Shape.Dot(int x)    case             Dot(int x)
//	case Dot _, Bar _              case        Bar _
//	String @NonNull ... parts      String          ... parts
//	check(n); super(n);            check(n); Xuper(n);
//	open: while (true)             Xpen: while (true)
//	0b11__00                       0b110000
//	Point(int x) { }               class C{Point(int x) { }}     outside any class
//
// The tree is still that of the text: blanked tokens are put back as leaves of kind Other, and the class is taken out.
// A workaround depends only on the tokens near it, so a member gets the same tree alone as in its file.

// A suspect is a token at which a workaround may be needed. The survey finds them, so that no second pass reads all tokens.
type suspect struct {
	start    int
	previous source.Span // the token before it
	// bodyEnd is set where the token is the first of a member outside any class that ends with braces.
	bodyEnd int
}

// isSuspect is the survey's quick test of a token, given the first byte of the one before it.
func isSuspect(token []byte, previous byte) bool {
	switch c := token[0]; {
	case c == '@':
		return true
	case c == '<':
		return previous == ';' || previous == '}' || previous == '.'
	case isDigit(c):
		return len(token) > 1 && (c == '0' || bytes.IndexByte(token, '_') > 0)
	}
	switch string(token) {
	case "case", "instanceof", "open", "module", "record", "sealed", "transitive", "with", "yield":
		return true
	case "this", "super":
		return previous == ';' || previous == '}' || previous == '.'
	default:
		return false
	}
}

type workarounds struct {
	cursor
	edits  []source.Edit
	hidden []source.Span
}

// workAround rewrites text in place where the length stays. It gives the other edits, and the tokens that it blanked.
func workAround(text []byte, survey *survey) (edits []source.Edit, hidden []source.Span) {
	w := workarounds{cursor: cursorOn(text)}
	for _, s := range survey.suspects {
		if w.seek(s.start); w.start != s.start { // it was blanked
			continue
		}
		if s.bodyEnd == 0 {
			w.rewrite(string(text[s.previous.Start:s.previous.End]))
		} else if survey.balanced { // or else a } too many may have ended its class
			w.wrapBareMember(s.bodyEnd)
		}
	}
	source.Sort(w.edits)
	slices.SortFunc(w.hidden, func(a, b source.Span) int { return a.Start - b.Start })
	return w.edits, w.hidden
}

func (w *workarounds) rewrite(previous string) {
	first := w.span()
	switch {
	case w.is("@"):
		w.annotation(previous)
	case w.is("<"), w.is("this"), w.is("super"):
		w.lateConstructorCall()
	case w.isNumber():
		w.number()
	case w.accept("case"):
		w.casePatterns()
	case w.accept("instanceof"):
		w.instanceofPattern()
	case previous == "import" && w.accept("module"):
		if w.isWord() {
			w.hide(first)
		} else {
			w.rename(first)
		}
	case !w.acceptKeyword(previous):
		w.rename(first)
	}
}

// hide blanks the tokens in spans, and leaves their comments.
func (w *workarounds) hide(spans ...source.Span) {
	for _, span := range spans {
		for l := (lexer{text: w.text[:span.End], end: span.Start}); l.next() != 0; {
			if !l.comment {
				w.hidden = append(w.hidden, source.Span{Start: l.start, End: l.end})
				copy(l.token(), bytes.Repeat([]byte{' '}, l.end-l.start))
			}
		}
	}
}

// rename makes a plain name of a keyword.
func (w *workarounds) rename(word source.Span) { w.text[word.Start] = 'X' }

// annotation joins `@ interface`, and hides annotations before `...` and after the `|` of a catch.
func (w *workarounds) annotation(previous string) {
	start := w.start
	if w.advance(); w.is("interface") {
		if w.start > start+1 {
			w.edits = append(w.edits, source.Replace(start+1, w.start, ""))
		}
		return
	}
	w.seek(start)
	if w.skipAnnotations(); previous == "|" || bytes.HasPrefix(w.text[w.start:], []byte("...")) {
		w.hide(w.since(start))
	}
}

// lateConstructorCall makes a method call of this(…) or super(…), which since Java 25 can follow other statements.
func (w *workarounds) lateConstructorCall() {
	start := w.start
	w.skipTypeArguments()
	typeArguments, word := w.since(start), w.span()
	if (w.accept("this") || w.accept("super")) && w.is("(") {
		w.hide(typeArguments)
		w.rename(word)
	}
}

// acceptKeyword passes a contextual keyword (JLS 3.9), and reports whether it is a keyword here and not a name.
func (w *workarounds) acceptKeyword(previous string) bool {
	switch {
	case w.accept("open"):
		return w.accept("module") && w.acceptName() && w.is("{")
	case w.accept("module"):
		return w.acceptName() && w.is("{")
	case w.accept("yield"):
		startsStatement := slices.Contains([]string{"", ";", "{", "}", ":", ")", "else", "do"}, previous)
		if w.accept(".") {
			return startsStatement && w.isNumber()
		}
		for w.accept("+") || w.accept("-") { // yield ++i; is a statement, and yield++; is not
		}
		return startsStatement && w.start < len(w.text) && bytes.IndexByte([]byte(":,;=[}"), w.text[w.start]) < 0
	default: // record, sealed, transitive and with
		w.advance()
		return w.isWord() && !w.is("instanceof") || w.is("@")
	}
}

// wrapBareMember puts a class round a constructor or a static initialiser, which the grammar knows only inside one.
func (w *workarounds) wrapBareMember(end int) {
	start := w.start
	if w.accept("static") && w.is("{") || w.acceptConstructorHeader() {
		w.edits = append(w.edits, source.Replace(start, start, "class C{"), source.Replace(end, end, "}"))
	}
}

func (w *workarounds) acceptConstructorHeader() bool {
	for w.skipAnnotations(); w.accept("public") || w.accept("protected") || w.accept("private"); {
		w.skipAnnotations()
	}
	w.skipTypeArguments()
	if !w.isWord() || slices.ContainsFunc([]string{"if", "for", "while", "switch", "try", "catch", "synchronized"}, w.is) {
		return false
	}
	w.advance()
	return w.skipParentheses() && (w.is("{") || w.is("throws"))
}

// withoutWrappers takes out the classes that wrapBareMember added, whose tokens are empty by now.
func withoutWrappers(visits []visit) []visit {
	const header = 5 // nodes: the declaration, `class`, `C`, the body and `{`
	isEmpty := func(v visit) bool { return v.start == v.end }
	kept := visits[:0]
	for i := 0; i < len(visits); i++ {
		if kindOf(visits[i]) != Class || i+header >= len(visits) || !isEmpty(visits[i+1]) || !isEmpty(visits[i+header-1]) {
			kept = append(kept, visits[i])
			continue
		}
		memberDepth := visits[i].depth + 2
		for i += header - 1; i+1 < len(visits) && visits[i+1].depth >= memberDepth; i++ {
			if v := visits[i+1]; v.depth > memberDepth || kindOf(v) != CloseBrace {
				v.depth -= 2
				kept = append(kept, v)
			}
		}
	}
	return kept
}

// withHidden puts back the tokens that were blanked, each as a sibling of the node that follows it.
func withHidden(visits []visit, hidden []source.Span) []visit {
	if len(hidden) == 0 {
		return visits
	}
	// Merging from the end needs no second array.
	read := len(visits) - 1
	visits = append(visits, make([]visit, len(hidden))...)
	write, depth := len(visits)-1, int32(1)
	for _, token := range slices.Backward(hidden) {
		for ; read > 0 && int(visits[read].start) >= token.End; read, write = read-1, write-1 {
			if visits[write] = visits[read]; kindOf(visits[read]) != comment {
				depth = visits[read].depth
			}
		}
		if read > 0 && int(visits[read].end) > token.Start { // in broken text, the parser took it into a literal or a comment
			continue
		}
		visits[write] = visit{start: int32(token.Start), end: int32(token.End), depth: depth}
		write--
	}
	return slices.Delete(visits, read+1, write+1)
}
