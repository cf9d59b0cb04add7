// Package indentation measures how lines are indented, and re-indents them.
package indentation

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Topic is indentation.
var Topic = &measure.Topic{
	Heading:    "Braces and indentation",
	Rationales: rationales,
	Features:   []*measure.Feature{feature},
	Habits:     []*measure.Habit{Habit},
	Rules:      []*measure.Rule{rule},
	Restyles:   restyles(),
	Probes:     []*measure.Probe{wrapDistances},
}

var feature = &measure.Feature{
	ID: "indentation", Title: "steady indentation", Unit: measure.Share, Source: measure.Biel,
	More: "steady indentation", Less: "uneven indentation",
	LessExceptions: "exceptions in indentation", Counts: "lines are in step",
	About: "The share of statements and members that are indented in step with the file, among those that open a line " +
		"inside braces. In step is one unit deeper than the line on which the block's header starts or its brace stands, " +
		"or as many units as it is nested deep. The unit is the file's most common step: a tab, or 1 to 8 spaces.",
	Example: "while (busy()) {\n    rest(); }           // 1 of 1",
	Notes: "As in the paper, bodies without braces and the cases of a switch are not checked. " +
		"We also leave out labels, enum constants, wrapped lines and comments. " +
		"A line under an annotation counts by itself where it is not level with it.",
	Statistic: Habit.Consistency(),
}

// A unit is 0 for a tab, or a number of spaces. The unit is known only once the whole file has been summed,
// so a mark has a bit for each unit by which its line is right, and above them the line's own step.
const (
	units    = 9
	stepBits = units
	noUnit   = -1
)

// Habit has a variant for each unit.
var Habit = &measure.Habit{
	ID: "indentation", Places: indentedLines, PlacesAre: "statements and members", Variants: variants(),
	Has: func(value int64, unit int) bool { return value>>unit&1 != 0 },
	Recount: func(places *measure.Histogram, v *measure.Votes) {
		steps := make([]int, units)
		for value, count := range places.All() {
			if step := int(value>>stepBits) - 1; step != noUnit {
				steps[step] += count
			}
		}
		if most := slices.Max(steps); most > 0 {
			v.Majority = slices.Index(steps, most)
		}
	},
	Fix: func(e *measure.Editor, n syntax.Node, unit int) []source.Edit {
		return putInStep(e, statementOf(n), unitText(unit))
	},
	// Comments and other unchecked lines have no finding to take them to another unit.
	Convert: func(e *measure.Editor, norm measure.Norm) []source.Edit {
		own := e.File.MajorityAmong(indentedLines)
		if own.Count == 0 && own.Total > 1 || norm.Whose == measure.OfCourse && own.Index != norm.Index {
			return reindent(e, 0, len(e.Tree.Lines)-1, unitText(norm.Index))
		}
		return nil
	},
}

func variants() []measure.Variant {
	list := []measure.Variant{{Name: "tab", Words: "indents with tabs", Have: "are indented by 1 tab a level"}}
	for unit := 1; unit < units; unit++ {
		spaces := counted(unit, "space")
		list = append(list, measure.Variant{Name: strconv.Itoa(unit), Words: "indents by " + spaces, Have: "are indented by " + spaces + " a level"})
	}
	return list
}

// restyles move every line, also those that the feature does not check.
func restyles() []*measure.Restyle {
	restyle := func(unit int, title string) *measure.Restyle {
		return &measure.Restyle{Habit: Habit.ID, Variant: Habit.Variants[unit].Name, Title: title, Fixes: func(e *measure.Editor) [][]source.Edit {
			return [][]source.Edit{reindent(e, 0, len(e.Tree.Lines)-1, unitText(unit))}
		}}
	}
	return []*measure.Restyle{restyle(2, "Indent by 2 spaces"), restyle(4, "Indent by 4 spaces"), restyle(0, "Indent with tabs")}
}

var rule = Habit.Rule(measure.Rule{
	About: "A line that is out of step with the habit of indentation.", Fix: "Re-indent the statement", NeedsBalance: true,
	Feature: feature,
	Reach: func(e *measure.Editor, place source.Span) source.Span {
		return statementOf(e.Tree.NodeFrom(place.Start)).Span()
	},
}, func(f *measure.File, m measure.Mark) string {
	this, header := depthOf(f.Text.Bytes()[f.Text.LineStart(f.Text.LineOf(m.Span().Start)):m.Span().Start]), unpackDepth(m.Detail)
	var differs string
	switch {
	case this == depth{}:
		differs = "is not indented"
	case this == header:
		differs = "is no deeper than the header of its block"
	case header == depth{}:
		differs = "is indented by " + this.String()
	default:
		differs = fmt.Sprintf("is indented by %s, and the header of its block by %s", this, header)
	}
	return "This line " + differs + "."
})

func unitText(unit int) string {
	if unit == 0 {
		return "\t"
	}
	return strings.Repeat(" ", unit)
}

// depth is indentation without the order of its characters: editors add a level at either end of it.
type depth struct{ tabs, spaces int }

func depthOf(indent []byte) depth {
	tabs := bytes.Count(indent, []byte{'\t'})
	return depth{tabs, len(indent) - tabs}
}

func (d depth) packed() uint32 { return uint32(min(d.tabs, 0xFFFF)<<16 | min(d.spaces, 0xFFFF)) }

func unpackDepth(packed uint32) depth { return depth{int(packed >> 16), int(packed & 0xFFFF)} }

func (d depth) String() string {
	switch {
	case d.tabs == 0:
		return counted(d.spaces, "space")
	case d.spaces == 0:
		return counted(d.tabs, "tab")
	default:
		return counted(d.tabs, "tab") + " and " + counted(d.spaces, "space")
	}
}

// stepFrom is the unit by which d is deeper than outer.
func (d depth) stepFrom(outer depth) int {
	return depth{d.tabs - outer.tabs, d.spaces - outer.spaces}.unitAt(1)
}

// unitAt is the unit that gives d when it is repeated level times.
func (d depth) unitAt(level int) int {
	switch {
	case d == depth{tabs: level}:
		return 0
	case d.tabs == 0 && d.spaces > 0 && d.spaces%level == 0 && d.spaces/level < units:
		return d.spaces / level
	default:
		return noUnit
	}
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

var indentedLines = measure.OnNodes(syntax.Statements.Union(syntax.Members).With(syntax.Block), func(s *measure.Scanner, n syntax.Node) {
	if !n.Owner().Exists() || !n.OpensLine() || n.Kind() == syntax.Labelled {
		return
	}
	markLine(s, n, n)
	if n.OnOneLine() {
		return
	}
	first := depthOf(s.Tree.Indent(n.Line()))
	above := first
	for opener := range underAnnotations(n) {
		this := depthOf(s.Tree.Indent(opener.Line()))
		if this != first && this != above {
			markLine(s, n, opener)
		}
		above = this
	}
	if distance, wraps := wrapDistance(s.Tree, n); wraps {
		s.MarkFor(wrapDistances, n.FirstToken().Span(), distance)
	}
})

// markLine marks a line of n that belongs one level inside n's block.
func markLine(s *measure.Scanner, n, opener syntax.Node) {
	block := n.Owner()
	this, header := depthOf(s.Tree.Indent(opener.Line())), depthOf(s.Tree.Indent(block.Header().Line()))
	step, byLevel := this.stepFrom(header), this.unitAt(levelOf(s.Scope, n))
	if (this.tabs > 0) != (header.tabs > 0) && step == noUnit {
		step = byLevel // between tabs and spaces there is no step to measure
	}
	value := (step + 1) << stepBits
	for _, unit := range [...]int{step, this.stepFrom(depthOf(s.Tree.Indent(block.Line()))), byLevel} {
		if unit != noUnit {
			value |= 1 << unit
		}
	}
	m := s.Mark(opener.FirstToken().Span(), value)
	m.Detail, m.Excused = header.packed(), hangs(s.Tree, block, header, this) || linesUpWithFirst(s.Tree, block, opener)
}

// underAnnotations gives the nodes that open a line after the annotations with which a declaration starts:
// further annotations, and then its header. These lines are not wrapped ones.
func underAnnotations(n syntax.Node) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		for annotation := n.First().First(); annotation.Kind() == syntax.Annotation; annotation = annotation.Next() {
			next := annotation.Next()
			if !next.Exists() {
				next = n.First().Next()
			}
			if next.Exists() && next.OpensLine() && !yield(next) {
				return
			}
		}
	}
}

// headerLine is the line on which a declaration goes on after its annotations, or else the first of n.
func headerLine(n syntax.Node) int {
	line := n.Line()
	for opener := range underAnnotations(n) {
		line = opener.Line()
	}
	return line
}

// statementOf is the declaration in which n follows an annotation, or else n.
func statementOf(n syntax.Node) syntax.Node {
	declaration := n.Parent()
	if declaration.Kind() == syntax.Modifiers {
		declaration = declaration.Parent()
	}
	if declaration.In(syntax.Members.With(syntax.Variable)) {
		for opener := range underAnnotations(declaration) {
			if opener == n {
				return declaration
			}
		}
	}
	return n
}

func levelOf(scope func(syntax.Node) measure.Scope, n syntax.Node) int {
	if n.Parent().Kind() == syntax.EnumMembers {
		n = n.Parent()
	}
	return int(scope(n).Level)
}

// hangs reports whether a line is in the body of a lambda or an anonymous class that is indented
// as a wrapped line, closing brace and all. Some formatters do that. An opening brace on its own line needs no such excuse.
func hangs(tree *syntax.Tree, block syntax.Node, header, line depth) bool {
	if kind := block.Parent().Kind(); kind != syntax.Lambda && kind != syntax.NewObject || block.OpensLine() || !block.LastToken().OpensLine() {
		return false
	}
	closing := depthOf(tree.Indent(block.EndLine()))
	return closing.tabs+closing.spaces > header.tabs+header.spaces && line.stepFrom(closing) != noUnit
}

// linesUpWithFirst reports whether a statement stands right under one that follows its block's opening brace.
func linesUpWithFirst(tree *syntax.Tree, block, n syntax.Node) bool {
	first := block.First().Next()
	if block.Kind() != syntax.Block || first.Line() != block.Line() {
		return false
	}
	before := source.Span{Start: int(tree.Lines[first.Line()].Start), End: first.Start()}
	return before.End-before.Start <= source.AlignedWithin && source.Width(tree.Text.Slice(before)) == source.Width(tree.Indent(n.Line()))
}
