package feature

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

var indentationFeatures = []*Feature{{
	ID: "indentation", Title: "steady indentation", Unit: Share, Source: Biel,
	More: "steady indentation", Less: "uneven indentation",
	About: "The share of statements and members that are indented in step with the file, among those that open a line " +
		"inside braces. In step is one unit deeper than the line on which the block's header starts or its brace stands, " +
		"or as many units as it is nested deep. The unit is the file's most common step: a tab, or 1 to 8 spaces.",
	Example: "while (busy()) {\n    rest(); }           // 1 of 1",
	Gap: "As in the paper, bodies without braces and the cases of a switch are not checked. " +
		"We also leave out labels, enum constants, wrapped lines and comments. " +
		"A line under an annotation counts by itself where it is not level with it.",
	measure: indentation.consistency(),
}}

// A unit is 0 for a tab, or a number of spaces. The unit is known only once the whole file has been summed,
// so a mark has a bit for each unit by which its line is right, and above them the line's own step.
const (
	units    = 9
	stepBits = units
	noUnit   = -1
)

var indentation = &choice{
	id: "indentation", places: indentedLines, ways: indentationWays(),
	goes: func(value int64, unit int) bool { return value>>unit&1 != 0 },
	lean: func(places *histogram, l *leaning) {
		steps := make([]int, units)
		for value, count := range places.all() {
			if step := int(value>>stepBits) - 1; step != noUnit {
				steps[step] += count
			}
		}
		if most := slices.Max(steps); most > 0 {
			l.leader = slices.Index(steps, most)
		}
	},
	turn: func(e *Editor, n syntax.Node, unit int) []source.Edit {
		return e.putInStep(statementOf(n), unitText(unit))
	},
}

func indentationWays() []way {
	ways := []way{{name: "tab", words: "indents with tabs"}}
	for unit := 1; unit < units; unit++ {
		ways = append(ways, way{name: strconv.Itoa(unit), words: "indents by " + counted(unit, "space")})
	}
	return ways
}

// indentationRestyles move every line, also those that the feature does not check.
func indentationRestyles() (list []restyle) {
	for _, unit := range []int{2, 4, 0} {
		way := indentation.ways[unit]
		title := "Indent" + strings.TrimPrefix(way.words, "indents")
		list = append(list, restyle{Style{indentation.id, way.name, title}, func(e *Editor, _ *File) [][]source.Edit {
			return [][]source.Edit{e.reindent(0, len(e.tree.Lines)-1, unitText(unit))}
		}})
	}
	return list
}

var indentationRule = indentation.rule(Rule{
	About: "A line that is out of step with the file's indentation.", Fix: "Re-indent the statement", NeedsBalance: true,
	reach: func(e *Editor, place source.Span) source.Span {
		return statementOf(e.tree.NodeFrom(place.Start)).Span()
	},
}, func(f *File, m mark, unit int, e evidence) string {
	this, header := depthOf(f.Text.Bytes()[f.Text.LineStart(f.Text.LineOf(int(m.start))):m.start]), unpackDepth(m.detail)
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
	return fmt.Sprintf("This line %s. %d of your %d statements and members are indented by %s a level.",
		differs, e.count, e.total, depthOf([]byte(unitText(unit))))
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

var indentedLines = onNodes(syntax.Statements.Union(syntax.Members).With(syntax.Block), func(s *Scanner, n syntax.Node) {
	if !n.Owner().Exists() || !n.OpensLine() || n.Kind() == syntax.Labelled {
		return
	}
	noteIndentation(s, n, n)
	if n.OnOneLine() {
		return
	}
	first := depthOf(s.tree.Indent(n.Line()))
	above := first
	for opener := range underAnnotations(n) {
		this := depthOf(s.tree.Indent(opener.Line()))
		if this != first && this != above {
			noteIndentation(s, n, opener)
		}
		above = this
	}
	if distance, wraps := wrapDistance(s.tree, n); wraps {
		s.noteFor(wrapDistances, n.FirstToken().Span(), distance)
	}
})

// noteIndentation marks a line of n that belongs one level inside n's block.
func noteIndentation(s *Scanner, n, opener syntax.Node) {
	block := n.Owner()
	this, header := depthOf(s.tree.Indent(opener.Line())), depthOf(s.tree.Indent(block.Header().Line()))
	step, byLevel := this.stepFrom(header), this.unitAt(levelOf(s.scopes, n))
	if (this.tabs > 0) != (header.tabs > 0) && step == noUnit {
		step = byLevel // between tabs and spaces there is no step to measure
	}
	value := (step + 1) << stepBits
	for _, unit := range [...]int{step, this.stepFrom(depthOf(s.tree.Indent(block.Line()))), byLevel} {
		if unit != noUnit {
			value |= 1 << unit
		}
	}
	m := s.note(opener.FirstToken().Span(), value)
	m.detail, m.excused = header.packed(), hangs(s.tree, block, header, this) || linesUpWithFirst(s.tree, block, opener)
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

func levelOf(scopes []scope, n syntax.Node) int {
	if n.Parent().Kind() == syntax.EnumMembers {
		n = n.Parent()
	}
	return int(scopes[n.Index()].level)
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
	return before.End-before.Start <= alignedWithin && width(tree.Text.Slice(before)) == width(tree.Indent(n.Line()))
}
