package analysis

import (
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
)

// What the tests need from inside the package.
var (
	UnlessSkipped                        = unlessSkipped
	ErrUnsafe, ErrTooNested, ErrOversize = errUnsafe, errTooNested, errOversize
)

func (d *Document) SegmentSpans() (spans []source.Span) {
	for _, s := range d.segments {
		spans = append(spans, s.span())
	}
	return spans
}

func ParsesInParts(text []byte) bool {
	segments, _ := memory{}.observeInParts(source.New(text), Options{}, 1)
	return segments != nil
}

// CheckEdits puts edits through the check that every fix and restyle must pass.
func CheckEdits(text []byte, edits []source.Edit) error {
	var w rewriter
	defer w.close()
	if err := w.start(text); err != nil {
		return err
	}
	return w.apply(measure.NewEditor(w.now.tree, w.result().file), edits, source.Span{End: len(text)})
}
