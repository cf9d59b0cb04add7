package measure

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// generatedSigns marks @Generated on a top-level type, and a header comment outside all types that says as much.
var generatedSigns = &Probe{
	On: syntax.SetOf(syntax.Annotation),
	Node: func(s *Scanner, n syntax.Node) {
		if declaration := n.Parent().Parent(); isTopLevelType(declaration) && n.AnnotationName() == "Generated" {
			s.Mark(n.Span(), 1)
		}
	},
	Segment: func(s *Scanner) {
		for rest := s.Comments; len(rest) > 0; {
			stretch := s.Tree.FirstStretch(rest)
			rest = rest[len(stretch):]
			span := stretch[0].Span
			span.End = stretch[len(stretch)-1].End
			next := s.Tree.NodeFrom(span.End)
			if next.Parent().Kind() == syntax.Root && next.In(syntax.Types.With(syntax.Package, syntax.Import)) &&
				saysGenerated(s.Tree.Text.Slice(span)) {
				s.Mark(span, 1)
			}
		}
	},
}

// Generated reports whether the file says that a tool wrote it.
func (f *File) Generated() bool { return f.Histogram(generatedSigns).N > 0 }

func isTopLevelType(n syntax.Node) bool {
	return n.In(syntax.Types) && n.Parent().Kind() == syntax.Root
}

// IsGeneratedMember reports whether a member, which can be a nested type, is marked @Generated.
func IsGeneratedMember(n syntax.Node) bool {
	return n.In(syntax.Members) && !isTopLevelType(n) && n.HasAnnotation(func(name string) bool { return name == "Generated" })
}

// leaveOutGenerated hides generated members from the probes, with the comments in them and the one above.
func (s *Scanner) leaveOutGenerated() {
	if !bytes.Contains(s.Tree.Text.Slice(s.Span), []byte("Generated")) {
		return
	}
	for i := s.FirstNode; i < s.EndNode; i++ {
		member := s.Tree.Node(i)
		if !IsGeneratedMember(member) || !hasOwnLines(member) {
			continue
		}
		first := member.Line()
		if above := s.Tree.CommentsIn(source.Span{Start: member.TokenBefore().End(), End: member.Start()}); len(above) > 0 {
			if c := above[len(above)-1]; c.EndLine+1 >= first && c.Start >= s.Span.Start && !s.Tree.Lines[c.Line].Code {
				first = c.Line
			}
		}
		s.leaveOut(first, member.EndLine())
		i = member.After() - 1
	}
	s.Comments = slices.DeleteFunc(slices.Clone(s.Comments), func(c syntax.Comment) bool { return s.leftOut[c.Line] })
}

// Generators leave these in headers that lack the word "generated", or are translated.
var generatorSignatures = []string{
	"$ANTLR ", "made by GNU Bison", "This file created by BYACC", `href="http://java.sun.com/xml/jaxb"`,
	"eclipse-ee4j.github.io/jaxb-ri", "The following schema fragment specifies the expected content",
}

// headerPhrases match the result of sentences.
var headerPhrases = sync.OnceValue(func() (p struct{ tag, claim, tool, warning, template *regexp.Regexp }) {
	const (
		thing = `(?:(?:java|source|stub) )*(?:file|class|interface|enum|code|source|parser|lexer|scanner)`
		how   = `(?:(?:auto|automatically|machine|mechanically)[- ]?)?`
		// What follows is no noun of the author's, as in "generated passwords".
		sequel = `(?: ` + thing + `)?(?: automatically)?(?: ?(?:[-,.:;!(]|$)| (?:by|from|with|using|via|on|at|do not)\b| \w+ \d| \d)`
	)
	p.tag = regexp.MustCompile(`(?m)^@generated(?:$| [^n])`) // EMF's "@generated NOT" marks code by hand
	p.claim = regexp.MustCompile(`(?m)(?:(?:^|[-.:;!,] )(?:` + thing + ` )?|` +
		`\b(?:this|the following)(?: ` + thing + `)? (?:is|was|has been|contains) (?:an? )?)` + how + `generated` + sequel + `.*`)
	p.tool = regexp.MustCompile(`(?:auto|automatically|machine|mechanically)[- ]?generated|generated automatically|` +
		`\b(?:tool|compiler|(?:code|parser|lexer|scanner) generator|antlr|avro|axis2?|castor|cup|cxf|flatbuffers|hbm2java|hibernate|` +
		`javacc|jaxb|jax-(?:ws|rpc)|jflex|jjtree|jlex|jooq|jtb|mybatis|openapi|protoc|protobuf|rmic|sablecc|swagger|swig|thrift|` +
		`wsdl|wsimport|xjc|xmlbeans)\b|\.(?:xsd|g4|proto|idl|jjt?|flex|avsc)\b`)
	p.warning = regexp.MustCompile(`(?m)\b(?:do not|don't|never|should not be|must not be)\s(?:hand-|manually )?(?:edit|modif|chang|alter)\w*` +
		`(?: ?(?:[-,.:;!]|$)| (?:it|this (?:file|class|code|line)|directly|manually|by hand|unless)\b)|\b(?:will|may) be (?:lost|overwritten)`)
	p.template = regexp.MustCompile(`\b(?:gradle 'init'|archetype|initializr|intellij|netbeans|bluej|eclipse(?: ide|[.,]|\n|$)|vs ?code|ide|wizard|` +
		`chatgpt|copilot|ai|skeleton|starter|starting point|feel free|your code|fill in|(?:by|then|and|later) (?:me|hand|edited|modified|adapted))\b`)
	return p
})

// saysGenerated reports whether a header says of its own file that it is generated, and either warns against editing
// it or names a tool. What an IDE or an assistant began is the author's to go on with.
func saysGenerated(header []byte) bool {
	has := func(phrase string) bool { return bytes.Contains(header, []byte(phrase)) }
	if slices.ContainsFunc(generatorSignatures, has) {
		return true
	}
	if !has("enerated") && !has("ENERATED") {
		return false
	}
	text, phrases := sentences(header), headerPhrases()
	var claims []string
	for line := range strings.Lines(text) {
		if strings.Contains(line, "generated") { // a search of every line would cost more than the file's parse
			claims = append(claims, phrases.claim.FindAllString(line, -1)...)
		}
	}
	return phrases.tag.MatchString(text) || len(claims) > 0 && phrases.warning.MatchString(text) ||
		slices.ContainsFunc(claims, phrases.tool.MatchString) && !phrases.template.MatchString(text)
}

// sentences gives a comment in lower case and without its markers. A line that starts with a small letter is joined
// to the one before, so that a wrapped sentence is one line.
func sentences(comment []byte) string {
	var text strings.Builder
	for line := range strings.FieldsFuncSeq(string(comment), func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.Trim(strings.TrimPrefix(strings.TrimLeft(line, " \t/*#=-"), "<p>"), " \t/*#=")
		if line == "" {
			continue
		}
		if text.Len() > 0 && unicode.IsLower(rune(line[0])) {
			text.WriteByte(' ')
		} else {
			text.WriteByte('\n')
		}
		text.WriteString(strings.ToLower(strings.Join(strings.Fields(line), " ")))
	}
	return text.String()
}
