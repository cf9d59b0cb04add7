package analysis

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// ParseRestyle reads HABIT=WAY. Its error lists what is allowed.
func ParseRestyle(setting string) (*measure.Restyle, error) {
	habit, variant, _ := strings.Cut(strings.ToLower(setting), "=")
	name := strings.TrimSpace(habit)
	switch restyle, variants := style.Catalogue.Restyle(name, variant); {
	case restyle != nil:
		return restyle, nil
	case variants == nil:
		return nil, fmt.Errorf("there is no habit %q; the habits are %s", habit, strings.Join(style.Catalogue.RestyledHabits(), ", "))
	default:
		return nil, fmt.Errorf("%q is not a way of that habit; use %s=%s", setting, name, strings.Join(variants, " or "+name+"="))
	}
}

// Restyle gives text in the styles, or an error that says why it was left alone.
// Bytes that it does not restyle stay as they are, also where they are not UTF-8.
func Restyle(text []byte, restyles ...*measure.Restyle) ([]byte, error) {
	restyler := newRestyler(text, Options{onlyForRestyles: true})
	defer restyler.Close()
	result, err := restyler.In(restyles...)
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
	measured *Result // the original text with the options, if it is at hand
	memory   memory  // of that
}

// Restyler takes a file's result or a Snapshot. Starter code is restyled like the rest, and left out of the measurements.
func (r *Result) Restyler(options Options) *Restyler {
	restyler := newRestyler(r.Text.Bytes(), options)
	restyler.reuse(r)
	return restyler
}

// File is [File] for a zero Restyler, which keeps the parse and then works on that text.
func (r *Restyler) File(text []byte, options Options) *Result {
	if *r = *newRestyler(text, options); r.rewriter.original == nil {
		return File(text, options) // which says what limit it is over
	}
	tree := r.rewriter.original.tree
	result := asFile(tree, func() *Result { return memory{}.measure(tree, options) })
	r.reuse(result)
	return result
}

// reuse spares measuring the original text again.
func (r *Restyler) reuse(original *Result) {
	if r.refusal != nil || original.file == nil || original.Broken || original.options != r.options {
		return
	}
	if r.measured = original; r.options == r.rewriter.options {
		r.rewriter.setResult(original)
	} else {
		r.memory = original.memory()
	}
}

func newRestyler(text []byte, options Options) *Restyler {
	r := &Restyler{options: options}
	// The fixes go by all the code, so with starter code their measurements serve nothing else.
	r.rewriter.options.onlyForRestyles = options != Options{}
	if r.refusal = r.rewriter.start(text); r.refusal == nil && r.rewriter.original.tree.Broken() {
		r.refusal = unreadable(r.rewriter.original.tree)
	}
	return r
}

// unreadable speaks of a syntax error only where a bracket or a quote is unmatched. Anything else may be Java that the grammar lacks.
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
func (r *Restyler) In(restyles ...*measure.Restyle) (*Result, error) {
	rank := func(s *measure.Restyle) int { return slices.Index(style.Restyles, s) }
	restyles = slices.Compact(slices.SortedFunc(slices.Values(restyles), func(a, b *measure.Restyle) int { return cmp.Compare(rank(a), rank(b)) }))
	for i := 1; i < len(restyles); i++ {
		if restyles[i].Habit == restyles[i-1].Habit {
			return nil, fmt.Errorf("%s is set to both %s and %s", restyles[i].Habit, restyles[i-1].Variant, restyles[i].Variant)
		}
	}
	if r.refusal != nil {
		return nil, r.refusal
	}
	w := &r.rewriter
	w.moveTo(w.original)
	// One style can make work for an earlier one, so all are applied again until nothing changes.
	for range maxPasses {
		before := w.text()
		for _, restyle := range restyles {
			if err := w.repeat(func(editor *measure.Editor, _ *Result) [][]source.Edit { return restyle.Fixes(editor) }); err != nil {
				return nil, err
			}
		}
		if len(restyles) < 2 || bytes.Equal(before, w.text()) {
			return unlessSkipped(r.result()), nil
		}
	}
	return nil, errTooNested
}

// result measures the text as it stands, with the options.
func (r *Restyler) result() *Result {
	switch w := &r.rewriter; {
	case w.now == w.original && r.measured != nil:
		return r.measured
	case r.options != w.options:
		return r.memory.measure(w.now.tree, r.options)
	default:
		return w.result()
	}
}
