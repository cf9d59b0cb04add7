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
	program uint64
	// The text as it came, and as it stands.
	original, now version
}

type version struct {
	tree   *syntax.Tree
	result *Result
}

func (w *rewriter) start(text []byte) error {
	tree, err := w.parser.Parse(source.New(text))
	if err != nil {
		return overLimit(err)
	}
	w.program, w.original = tree.Root().Fingerprint(), version{tree, measure(tree, w.options)}
	w.now = w.original
	return nil
}

func (w *rewriter) text() []byte { return w.now.tree.Text.Bytes() }

func (w *rewriter) moveTo(next version) {
	if w.now != w.original {
		w.now.tree.Release()
	}
	w.now = next
}

func (w *rewriter) close() {
	if w.moveTo(w.original); w.original.tree != nil {
		w.original.tree.Release()
	}
	w.parser.Close()
}

// repeat applies the edits that turns gives until there are no more.
func (w *rewriter) repeat(turns func(*feature.Editor, *Result) [][]source.Edit) error {
	for range maxPasses {
		edits := apart(turns(feature.NewEditor(w.now.tree, w.now.result.file), w.now.result))
		if len(edits) == 0 {
			return nil
		}
		tree, err := w.parser.Parse(source.New(source.Apply(w.text(), edits...)), edits...)
		if err != nil {
			return overLimit(err)
		}
		if len(tree.Errors) > len(w.original.tree.Errors) || tree.Root().Fingerprint() != w.program {
			return errUnsafe
		}
		w.moveTo(version{tree, measure(tree, w.options)})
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
