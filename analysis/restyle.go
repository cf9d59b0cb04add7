package analysis

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// ParseStyle reads HABIT=WAY. Its error lists what is allowed.
func ParseStyle(setting string) (feature.Style, error) {
	habit, way, _ := strings.Cut(strings.ToLower(setting), "=")
	var habits, ways []string
	for _, style := range feature.Styles {
		habits = append(habits, style.Habit)
		if style.Habit != strings.TrimSpace(habit) {
			continue
		}
		if style.Way == strings.TrimSpace(way) {
			return style, nil
		}
		ways = append(ways, style.Habit+"="+style.Way)
	}
	if len(ways) == 0 {
		return feature.Style{}, fmt.Errorf("there is no habit %q; the habits are %s", habit, strings.Join(slices.Compact(habits), ", "))
	}
	return feature.Style{}, fmt.Errorf("%q is not a way of that habit; use %s", setting, strings.Join(ways, " or "))
}

// Restyle gives text in the styles, or an error that says why it was left alone.
// Bytes that it does not restyle stay as they are, also where they are not UTF-8.
func Restyle(text []byte, styles ...feature.Style) ([]byte, error) {
	restyler := newRestyler(text, Options{}, syntax.Reparser{})
	defer restyler.Close()
	result, err := restyler.In(styles...)
	if err != nil {
		return nil, err
	}
	return result.Text.Bytes(), nil
}

// Restyler gives one text in any number of styles, and parses it only once for them all.
type Restyler struct {
	rewriter rewriter
	options  Options
	refusal  error
}

// Restyler works on a copy of the result's text. Starter code is restyled like the rest, and left out of the measurements.
func (r *Result) Restyler(options Options) *Restyler {
	return newRestyler(bytes.Clone(r.Text.Bytes()), options, r.parser.Fork())
}

func newRestyler(text []byte, options Options, parser syntax.Reparser) *Restyler {
	r := &Restyler{rewriter: rewriter{parser: parser}, options: options}
	if r.refusal = r.rewriter.start(text); r.refusal == nil && r.rewriter.original.tree.Broken() {
		r.refusal = unreadable(r.rewriter.original.tree)
	}
	return r
}

// unreadable blames the code only where a bracket or a quote is unmatched. Anything else may be Java that the grammar lacks.
func unreadable(tree *syntax.Tree) error {
	line := tree.Text.LineOf(tree.Errors[0].Start) + 1
	if !tree.Balanced {
		return fmt.Errorf("it has a syntax error on line %d", line)
	}
	return fmt.Errorf("traitlens cannot read line %d", line)
}

// Close frees the parse trees.
func (r *Restyler) Close() { r.rewriter.close() }

// In is Restyle, with the measurements of the restyled text.
func (r *Restyler) In(styles ...feature.Style) (*Result, error) {
	rank := func(s feature.Style) int { return slices.Index(feature.Styles, s) }
	styles = slices.Compact(slices.SortedFunc(slices.Values(styles), func(a, b feature.Style) int { return cmp.Compare(rank(a), rank(b)) }))
	for i := 1; i < len(styles); i++ {
		if styles[i].Habit == styles[i-1].Habit {
			return nil, fmt.Errorf("%s is set to both %s and %s", styles[i].Habit, styles[i-1].Way, styles[i].Way)
		}
	}
	if r.refusal != nil {
		return nil, r.refusal
	}
	w := &r.rewriter
	w.moveTo(w.original)
	// One style can make work for an earlier one, so they take turns until a round changes nothing.
	for range maxPasses {
		before := w.text()
		for _, style := range styles {
			if err := w.repeat(func(editor *feature.Editor, now *Result) [][]source.Edit { return style.Edits(editor, now.file) }); err != nil {
				return nil, err
			}
		}
		if len(styles) < 2 || bytes.Equal(before, w.text()) {
			if r.options != w.options {
				return unlessSkipped(measure(w.now.tree, r.options)), nil
			}
			return unlessSkipped(w.result()), nil
		}
	}
	return nil, errUnsettled
}
