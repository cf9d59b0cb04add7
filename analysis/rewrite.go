package analysis

import (
	"cmp"
	"errors"
	"slices"

	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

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
	now     *Result // of the tree
	program uint64
}

func (w *rewriter) start(text []byte) (err error) {
	if w.tree, err = w.parser.Parse(source.New(text)); err != nil {
		return overLimit(err)
	}
	w.program, w.now = w.tree.Root().Fingerprint(), measure(w.tree, w.options)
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
		edits := apart(turns(feature.NewEditor(w.tree, w.now.file), w.now))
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
		w.now = measure(tree, w.options)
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
