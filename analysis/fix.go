package analysis

import (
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
	options.Originals = nil // a copy has no fix
	w := rewriter{options: r.options, parser: r.parser.Fork()}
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
