package javadoc

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Mismatch points at a doc comment that disagrees with its method's header.
var Mismatch = &measure.Rule{
	ID: "doc-mismatch", Feature: Documented, Fix: "Match the tag to the header",
	Deletes: true, // a tag or its old name; fixing all leaves comments as they are
	About:   "An `@param` for no parameter, a parameter that is left out where others are listed, or `@return` where nothing is returned.",
	Find: func(in measure.Context) iter.Seq[measure.Finding] {
		return func(yield func(measure.Finding) bool) {
			for r := range in.Records(mismatches) {
				finding := r.Data.(measure.Finding)
				if finding.Place = r.Span; !yield(finding) {
					return
				}
			}
		}
	},
	Edits: func(e *measure.Editor, place source.Span) []source.Edit {
		function := e.Tree.NodeFrom(place.End)
		if doc, kind := docOf(e.Tree, function); kind == docComment && function.In(syntax.Functions) {
			for _, m := range mismatchesOf(e.Text, doc, function) {
				if m.place == place && m.fix != nil {
					return []source.Edit{m.fix(e)}
				}
			}
		}
		return nil
	},
}

var mismatches = new(measure.Probe)

type mismatch struct {
	place   source.Span
	message string
	fix     func(*measure.Editor) source.Edit // nil where any fix would lose words, or have to make them up
}

func recordMismatches(s *measure.Scanner, doc source.Span, function syntax.Node) {
	for _, m := range mismatchesOf(s.Tree.Text.Bytes(), doc, function) {
		s.RecordFor(mismatches, m.place, 0, measure.Finding{Message: m.message, NoFix: m.fix == nil})
	}
}

func mismatchesOf(text []byte, doc source.Span, function syntax.Node) (found []mismatch) {
	// A compact constructor has its record's parameters, which another segment holds.
	if !function.Child(syntax.Parameters).Exists() || bytes.IndexByte(text[doc.Start:doc.End], '@') < 0 {
		return nil
	}
	name := function.Child(syntax.Name)
	unlisted, listed := slices.Collect(parameterNames(function)), 0
	parameters := slices.Clone(unlisted)
	var stale []blockTag
	for _, tag := range blockTags(text, doc) {
		switch string(text[tag.name.Start:tag.name.End]) {
		case "@return":
			if returnsNothing(function) {
				found = append(found, mismatch{tag.name, fmt.Sprintf("%s() returns nothing, but its doc comment has @return.", name.Text()), removal(tag)})
			}
		case "@param":
			word := subjectOf(text, tag)
			isNamed := func(p syntax.Node) bool { return bytes.Equal(p.Text(), word) }
			if slices.ContainsFunc(parameters, isNamed) {
				unlisted, listed = slices.DeleteFunc(unlisted, isNamed), listed+1
			} else if !isTypeParameter(function, word) {
				stale = append(stale, tag)
			}
		}
	}
	for _, tag := range stale {
		found = append(found, staleParam(text, tag, name, parameters, unlisted))
	}
	// A stale tag's message names those that are left out, and an override inherits what it leaves out.
	if listed > 0 && len(unlisted) > 0 && len(stale) == 0 && !hasOverride(function) && !bytes.Contains(text[doc.Start:doc.End], []byte("{@inheritDoc")) {
		found = append(found, mismatch{place: name.Span(), message: fmt.Sprintf("The doc comment of %s() lists %d of its %d parameters. There is no @param for %s.",
			name.Text(), len(parameters)-len(unlisted), len(parameters), listOf(unlisted))})
	}
	return found
}

func staleParam(text []byte, tag blockTag, method syntax.Node, parameters, unlisted []syntax.Node) mismatch {
	word := subjectOf(text, tag)
	subject := source.Span{Start: tag.text.Start, End: tag.text.Start + len(word)}
	m := mismatch{place: source.Span{Start: tag.name.Start, End: subject.End}, fix: removal(tag)}
	switch {
	case len(word) == 0:
		m.place, m.message = tag.name, fmt.Sprintf("This @param names no parameter of %s().", method.Text())
	case len(parameters) == 0:
		m.message = fmt.Sprintf("%s() has no parameters, but its doc comment has @param %s.", method.Text(), word)
	default:
		m.message = fmt.Sprintf("%s() has no parameter named %s.", method.Text(), word)
	}
	if len(unlisted) > 0 {
		m.message += " There is no @param for " + listOf(unlisted) + "."
	}
	if i := slices.IndexFunc(unlisted, func(p syntax.Node) bool { return bytes.EqualFold(p.Text(), word) }); i >= 0 {
		right := source.Edit{Span: subject, Text: string(unlisted[i].Text())}
		m.fix = func(*measure.Editor) source.Edit { return right }
	}
	return m
}

// subjectOf is the name after @param, with the angle brackets of a type parameter.
func subjectOf(text []byte, tag blockTag) []byte {
	rest := text[tag.text.Start:tag.text.End]
	if inner, ok := bytes.CutPrefix(rest, []byte("<")); ok {
		if end := 1 + len(wordAt(inner, "")); end < len(rest) && rest[end] == '>' {
			return rest[:end+1]
		}
	}
	return wordAt(rest, "")
}

func isTypeParameter(function syntax.Node, word []byte) bool {
	for p := range function.Child(syntax.TypeParameters).Children() {
		if "<"+string(p.Child(syntax.TypeName).Text())+">" == string(word) {
			return true
		}
	}
	return false
}

func returnsNothing(function syntax.Node) bool {
	return function.Kind() == syntax.Constructor || string(function.Child(syntax.Name).Prev().Text()) == "void"
}

// removal is the fix that deletes a tag without words, and its line if that then holds only a marker.
func removal(tag blockTag) func(*measure.Editor) source.Edit {
	if tag.text.Start < tag.text.End {
		return nil
	}
	return func(e *measure.Editor) source.Edit {
		index := e.Tree.Text.LineOf(tag.name.Start)
		if line := e.Tree.Text.Line(index); e.Tree.Lines[index].InComment && e.SpaceAfter(tag.name.End).End == line.End {
			return source.Replace(line.Start, e.Tree.Text.LineStart(index+1), "")
		}
		return source.Replace(tag.name.Start, e.SpaceAfter(tag.name.End).End, "")
	}
}

func listOf(nodes []syntax.Node) string {
	names := make([]string, len(nodes))
	for i, n := range nodes {
		names[i] = string(n.Text())
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return names[0]
}
