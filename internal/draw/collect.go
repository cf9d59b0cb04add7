package main

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/style/indentation"
	"github.com/traitlens/traitlens/analysis/syntax"
)

func (s *subject) findings(rule *measure.Rule, fixed bool) (found []specimen) {
	for _, f := range s.Findings(s.options) {
		if f.Rule != rule {
			continue
		}
		var code string
		line := s.Text.LineOf(f.Span.Start)
		switch {
		case fixed:
			code = s.change(s.Fix(f))
		case f.First != nil:
			original := s
			if f.First.Path != "" {
				original = s.program[f.First.Path]
			}
			code = original.construct(f.First.Line-1) + s.construct(line)
		case rule.ID == "indentation":
			code = s.inItsBlock(line)
		case rule.ID == "naming" || rule.ID == "operator-spacing":
			code = s.excerpt(line, line, line)
		default:
			code = s.excerpt(line-1, min(s.Text.LineOf(f.Place.End)+1, line+12), line)
		}
		found = append(found, s.specimen(line, f.Message, code))
	}
	return found
}

func (s *subject) linesOf(id string) map[int]bool {
	lines := map[int]bool{}
	for _, place := range s.Places(style.Catalogue.Feature(id)) {
		for line := s.Text.LineOf(place.Start); line <= s.Text.LineOf(place.End); line++ {
			lines[line] = true
		}
	}
	return lines
}

// eachLineOpener visits the statements and members that open a line, and says which of them count as wrongly indented.
func (s *subject) eachLineOpener(visit func(n syntax.Node, wrong bool)) {
	right := s.linesOf("indentation")
	for i := 2; i < s.tree.Len(); i++ {
		n := s.tree.Node(i)
		if alone := n.Kind() == syntax.Block && n.Owner().Exists(); n.OpensLine() && (n.IsStatement() || n.In(syntax.Members) || alone) {
			visit(n, n.Owner().Exists() && n.Kind() != syntax.Labelled && !right[n.Line()])
		}
	}
}

func (s *subject) indentationSpecimen(line int) specimen {
	h := s.Majority(indentation.Habit)
	return s.specimen(line, fmt.Sprintf("unit %s, %d of %d", h.Variant().Name, h.Count, h.Total), s.inItsBlock(line))
}

// wronglyIndented gives what the feature counts against a file, also where that draws no finding.
func (s *subject) wronglyIndented() (found []specimen) {
	s.eachLineOpener(func(n syntax.Node, wrong bool) {
		if wrong {
			found = append(found, s.indentationSpecimen(n.Line()))
		}
	})
	return found
}

// oddlyIndented gives the lines that pass, although they do not have one unit for each brace round them.
func (s *subject) oddlyIndented() (found []specimen) {
	unit := "\t"
	if way := s.Majority(indentation.Habit).Variant().Name; way != "tab" {
		unit = strings.Repeat(" ", int(way[0]-'0'))
	}
	s.eachLineOpener(func(n syntax.Node, wrong bool) {
		expected := ""
		for outer := n.Parent(); outer.Exists(); outer = outer.Parent() {
			if outer.In(syntax.Braced) {
				expected += unit
			}
		}
		if !wrong && n.Owner().Exists() && string(s.tree.Indent(n.Line())) != expected {
			found = append(found, s.indentationSpecimen(n.Line()))
		}
	})
	return found
}

var signOfCode = regexp.MustCompile(`[;{}=]|\w\(`)

// codeLikeProse gives the lines of prose, Javadoc apart, that have a sign of code.
func (s *subject) codeLikeProse() (found []specimen) {
	for _, place := range s.Places(style.Catalogue.Feature("comment-lines")) {
		comments := s.tree.CommentsIn(source.Span{End: place.Start + 1})
		javadoc := bytes.HasPrefix(s.Text.Slice(comments[len(comments)-1].Span), []byte("/**"))
		if line := s.Text.LineOf(place.Start); !javadoc && signOfCode.Match(s.Text.Slice(place)) {
			found = append(found, s.specimen(line, "", s.excerpt(line-1, line+1, line)))
		}
	}
	return found
}

// lookalikes gives what is no copy, and yet has the same kinds of statement in the same order as something earlier in its file.
func (s *subject) lookalikes() (found []specimen) {
	copied, earlier, done := s.linesOf("duplication"), map[string]int{}, 0
	for i := 2; i < s.tree.Len(); i++ {
		n := s.tree.Node(i)
		if !n.In(syntax.Compound.Union(syntax.Functions)) || n.IsElseIf() {
			continue
		}
		var kinds []byte
		branches := false
		for j := i; j < n.After(); j++ {
			if part := s.tree.Node(j); part.IsStatement() {
				kinds, branches = append(kinds, byte(part.Kind())), branches || part.In(syntax.Branching.With(syntax.Switch))
			}
		}
		line := n.Line()
		if n.In(syntax.Functions) {
			line = n.Child(syntax.Name).Line()
		}
		key := fmt.Sprint(n.Kind(), string(kinds))
		if first, known := earlier[key]; !known {
			earlier[key] = line
		} else if len(kinds) >= 5 && branches && !copied[line] && i >= done {
			found, done = append(found, s.specimen(line, "", s.construct(first)+s.construct(line))), n.After()
		}
	}
	return found
}
