package analysis_test

import (
	"bytes"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

var misindentSeed = flag.Uint64("misindent-seed", 3, "chooses the lines to misindent, and by how much")

// lineRange is lines that are moved together, the last included.
type lineRange struct{ first, last int }

// linesByKind sorts the lines that the indentation rule checks.
func linesByKind(t *testing.T, text []byte) map[string][]lineRange {
	kinds := map[string][]lineRange{}
	nodesOf(t, text, func(tree *syntax.Tree, n syntax.Node) {
		if !n.In(syntax.Statements.Union(syntax.Members)) || n.Kind() == syntax.Labelled || !n.Owner().Exists() || !n.OpensLine() {
			return
		}
		add := func(kind string, first, last int) { kinds[kind] = append(kinds[kind], lineRange{first, last}) }
		line := n.Line()
		for part := n.First().First(); part.Kind() == syntax.Annotation && part.TokenAfter().OpensLine(); part = part.Next() {
			add("annotation", line, line)
			line = part.TokenAfter().Line()
		}
		hasBody := n.In(syntax.Compound) || n.LastToken().Kind() == syntax.CloseBrace
		switch {
		case line > n.Line():
			add("header under an annotation", line, line)
		case n.OnOneLine():
			add(plainStatement, line, line)
		case hasBody:
			add(blockHeader, line, line)
		default:
			add("first line of a wrapped statement", line, line)
			add(wholeStatement, line, n.EndLine())
		}
	})
	return kinds
}

const (
	plainStatement = "plain statement"
	blockHeader    = "header of a block"
	// Moved whole by one level, it can look just like one whose first line alone was moved, so fewer come back.
	wholeStatement = "all lines of a wrapped statement"
)

// shifted moves lines by some columns, or as far as the first can go.
func shifted(text *source.Text, lines lineRange, by int) (edits []source.Edit) {
	for line := lines.first; line <= lines.last; line++ {
		span := text.Line(line)
		indent := span.End - span.Start - len(bytes.TrimLeft(text.Slice(span), " "))
		if line == lines.first {
			by = max(by, -indent)
		}
		if span.Start+indent < span.End {
			edits = append(edits, source.Replace(span.Start, span.Start+indent, strings.Repeat(" ", max(indent+by, 0))))
		}
	}
	return edits
}

func TestAMisindentedLineIsRestored(t *testing.T) {
	skipIfShort(t)
	for name, samples := range map[string][]sample{
		"JDK":      jdkSources(t, "java.base/java"),
		"students": dataSet(t, "classroom-more"),
	} {
		random := rand.New(rand.NewPCG(*misindentSeed, 4))
		tried, restored := map[string]int{}, map[string]int{}
		for _, s := range samples {
			if len(s.text) > largestSample || bytes.Contains(s.text, []byte("\t")) {
				continue
			}
			tidy := File(s.text, Options{})
			if v := valueOf(tidy.Summary, "indentation"); v.Total < 20 || v.Count < v.Total {
				continue
			}
			kinds := linesByKind(t, s.text)
			for _, kind := range slices.Sorted(maps.Keys(kinds)) {
				draws := 3
				if kind == plainStatement || kind == blockHeader {
					draws = 1 // every file has them
				}
				for _, i := range random.Perm(len(kinds[kind]))[:min(draws, len(kinds[kind]))] {
					lines, by := kinds[kind][i], []int{-100, -4, -2, -1, 1, 2, 4, 8}[random.IntN(8)]
					text := source.Apply(s.text, shifted(tidy.Text, lines, by)...)
					d := Open(text, Options{})
					f, found := indentationFindingOn(d.Result(), lines.first)
					if tried[kind]++; found && bytes.Equal(source.Apply(text, d.Result().Fix(f)...), s.text) {
						restored[kind]++
					} else {
						t.Logf("%s:%d: %s, moved by %d, does not come back (a finding: %v)", s.name, lines.first+1, kind, by, found)
					}
				}
			}
		}
		if len(tried) < 6 {
			t.Errorf("%s: only %v", name, tried)
		}
		for kind, n := range tried {
			t.Logf("%s: %s: %d of %d", name, kind, restored[kind], n)
			if 100*restored[kind] < 97*n && (kind != wholeStatement || 100*restored[kind] < 75*n) {
				t.Errorf("%s: %s: too few come back", name, kind)
			}
		}
	}
}
