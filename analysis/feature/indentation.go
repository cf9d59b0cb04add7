package feature

import (
	"bytes"
	"fmt"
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
		"We also leave out labels, enum constants, wrapped lines and comments.",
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
		return e.reindent(n.Line(), n.EndLine(), unitText(unit))
	},
}

func indentationWays() []way {
	ways := []way{{name: "tab", words: "indents with tabs"}}
	for unit := 1; unit < units; unit++ {
		ways = append(ways, way{name: strconv.Itoa(unit), words: "indents by " + describeIndent(unitText(unit))})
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
}, func(f *File, m mark, unit int, e evidence) string {
	indent := f.Text.Bytes()[f.Text.LineStart(f.Text.LineOf(int(m.start))):m.start]
	this := "is not indented"
	if len(indent) > 0 {
		this = "is indented by " + describeIndent(string(indent)) + ", out of step with its block"
	}
	return fmt.Sprintf("This line %s. %d of your %d statements and members stand %s deeper than their block.",
		this, e.count, e.total, describeIndent(unitText(unit)))
})

func unitText(unit int) string {
	if unit == 0 {
		return "\t"
	}
	return strings.Repeat(" ", unit)
}

func describeIndent(indent string) string {
	var parts []string
	if tabs := strings.Count(indent, "\t"); tabs > 0 {
		parts = append(parts, counted(tabs, "tab"))
	}
	if spaces := strings.Count(indent, " "); spaces > 0 {
		parts = append(parts, counted(spaces, "space"))
	}
	return strings.Join(parts, " and ")
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

var indentedLines = onNodes(syntax.Statements.Union(syntax.Members).With(syntax.Block), func(s *Scanner, n syntax.Node) {
	block := n.Owner()
	if !block.Exists() || !n.OpensLine() || n.Kind() == syntax.Labelled {
		return
	}
	indent, level := s.tree.Indent(n.Line()), int(s.scopes[n.Index()].level)
	if n.Parent().Kind() == syntax.EnumMembers {
		level = int(s.scopes[n.Parent().Index()].level)
	}
	step := stepFrom(s.tree.Indent(block.Header().Line()), indent)
	value := (step + 1) << stepBits
	for _, unit := range [...]int{step, stepFrom(s.tree.Indent(block.Line()), indent), unitAtLevel(indent, level)} {
		if unit != noUnit {
			value |= 1 << unit
		}
	}
	s.note(n.FirstToken().Span(), value)
})

// stepFrom is the unit by which indent is deeper than outer.
func stepFrom(outer, indent []byte) int {
	step, deeper := bytes.CutPrefix(indent, outer)
	if !deeper {
		return noUnit
	}
	return unitAtLevel(step, 1)
}

// unitAtLevel is the unit that gives indent when it is repeated level times.
func unitAtLevel(indent []byte, level int) int {
	if len(indent) == 0 || len(indent)%level != 0 || !bytes.Equal(indent[1:], indent[:len(indent)-1]) {
		return noUnit
	}
	switch width := len(indent) / level; {
	case indent[0] == '\t' && width == 1:
		return 0
	case indent[0] == ' ' && width < units:
		return width
	default:
		return noUnit
	}
}
