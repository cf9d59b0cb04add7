package analysis

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Fix gives the edits of a finding's quick fix in text order, or nil if it has none. It parses only the finding's segment.
func (r *Result) Fix(f Finding) []source.Edit {
	if f.Rule.Fix == "" {
		return nil
	}
	s := &r.segments[segmentAt(r.segments, f.place.Start)]
	tree, err := syntax.Parse(source.New(s.wrapped(r.Text)))
	if err != nil {
		return nil
	}
	defer tree.Release()
	shift := s.Offset - len(s.before)
	edits := f.Rule.Edits(feature.NewEditor(tree, r.file), f.place.Shift(-shift))
	for i := range edits {
		// The line end that the wrapping adds is not the text's to delete.
		edits[i].Span = source.Span{Start: edits[i].Start + shift, End: min(edits[i].End+shift, s.span().End)}
	}
	return edits
}

// FixAll gives the text with every finding fixed that can be, commented-out code apart.
func (r *Result) FixAll(options FindingOptions) []byte {
	options.Project = nil // a copy has no fix
	w := rewriter{options: r.options}
	defer w.close()
	if r.file == nil || w.start(r.Text.Bytes()) != nil {
		return r.Text.Bytes()
	}
	err := w.repeat(func(editor *feature.Editor, now *Result) (turns [][]source.Edit) {
		for _, f := range now.Findings(options) {
			if !f.Rule.Deletes {
				turns = append(turns, f.Rule.Edits(editor, f.place))
			}
		}
		return turns
	})
	if err != nil {
		return r.Text.Bytes()
	}
	return w.text()
}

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
	rank := func(s feature.Style) int { return slices.Index(feature.Styles, s) }
	styles = slices.Compact(slices.SortedFunc(slices.Values(styles), func(a, b feature.Style) int { return cmp.Compare(rank(a), rank(b)) }))
	for i := 1; i < len(styles); i++ {
		if styles[i].Habit == styles[i-1].Habit {
			return nil, fmt.Errorf("%s is set to both %s and %s", styles[i].Habit, styles[i-1].Way, styles[i].Way)
		}
	}
	var w rewriter
	defer w.close()
	if err := w.start(text); err != nil {
		return nil, err
	}
	if w.tree.Broken() {
		return nil, fmt.Errorf("it has a syntax error on line %d", w.tree.Text.LineOf(w.tree.Errors[0].Start)+1)
	}
	// One style can make work for an earlier one, so they take turns until a round changes nothing.
	for range maxPasses {
		before := w.text()
		for _, style := range styles {
			if err := w.repeat(func(editor *feature.Editor, now *Result) [][]source.Edit { return style.Edits(editor, now.file) }); err != nil {
				return nil, err
			}
		}
		if len(styles) < 2 || bytes.Equal(before, w.text()) {
			return w.text(), nil
		}
	}
	return nil, errUnsettled
}

// Places within each other are turned one pass after another.
const maxPasses = 50

var (
	errUnsettled = errors.New("its statements are nested too deeply to restyle")
	errUnsafe    = errors.New("restyling it could change what it does")
)

// rewriter edits a text pass by pass, and checks after each that it is still the same program.
type rewriter struct {
	options Options
	parser  syntax.Reparser
	tree    *syntax.Tree
	program uint64
}

func (w *rewriter) start(text []byte) (err error) {
	if w.tree, err = w.parser.Parse(source.New(text)); err != nil {
		return overLimit(err)
	}
	w.program = w.tree.Root().Fingerprint()
	return nil
}

func (w *rewriter) text() []byte { return w.tree.Text.Bytes() }

func (w *rewriter) close() {
	if w.tree != nil {
		w.tree.Release()
	}
	w.parser.Close()
}

// repeat applies the edits that turns gives until there are no more.
func (w *rewriter) repeat(turns func(*feature.Editor, *Result) [][]source.Edit) error {
	for range maxPasses {
		now := measure(w.tree, w.options)
		edits := apart(turns(feature.NewEditor(w.tree, now.file), now))
		if len(edits) == 0 {
			return nil
		}
		tree, err := w.parser.Parse(source.New(source.Apply(w.text(), edits...)))
		if err != nil {
			return overLimit(err)
		}
		same := len(tree.Errors) <= len(w.tree.Errors) && tree.Root().Fingerprint() == w.program
		w.tree.Release()
		if w.tree = tree; !same {
			return errUnsafe
		}
	}
	return errUnsettled
}

// apart gives the edits of the turns that neither overlap nor lie within an earlier one. The rest wait for the next pass.
func apart(turns [][]source.Edit) (edits []source.Edit) {
	turns = slices.DeleteFunc(turns, func(turn []source.Edit) bool { return len(turn) == 0 })
	for _, turn := range turns {
		source.Sort(turn)
	}
	slices.SortStableFunc(turns, func(a, b []source.Edit) int { return cmp.Compare(a[0].Start, b[0].Start) })
	for _, turn := range turns {
		if len(edits) == 0 || turn[0].Start >= edits[len(edits)-1].End {
			edits = append(edits, turn...)
		}
	}
	return edits
}
