package analysis

import (
	"slices"
	"sync/atomic"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Parts of about this size keep every core busy to the end, and each is parsed in the memory that the last one left warm.
const partBytes = 8 << 10

// observeInParts is observe for a large text, which it parses part by part. It gives nil unless all parts parse.
func (m memory) observeInParts(text *source.Text, options Options, workers int) (segments []segment, mainType measure.MainType) {
	parts := partsOf(text)
	if len(parts) < 2 {
		return nil, 0
	}
	// With the largest first, no core is left alone with one at the end.
	slices.SortFunc(parts, func(a, b segment) int { return b.length - a.length })
	pieces := make([][]segment, len(parts))
	var failed atomic.Bool
	inParallel(len(parts), workers, func(i int) {
		if failed.Load() {
			return
		}
		tree, err := syntax.Parse(source.New(parts[i].wrapped(text)))
		if err == nil {
			defer tree.Release()
		}
		if err != nil || tree.Broken() || options.Starter != nil && !seesMainType(parts[i], tree) {
			failed.Store(true)
			return
		}
		own := options.mainType(tree)
		if parts[i].Offset == 0 {
			mainType = own
		}
		pieces[i] = m.observePieces(parts[i], tree, options, own)
	})
	if failed.Load() {
		return nil, 0
	}
	slices.SortFunc(pieces, func(a, b []segment) int { return a[0].Offset - b[0].Offset })
	return slices.Concat(pieces...), mainType
}

// seesMainType reports whether a part has no need of the file's main type, which only imports have, or holds that type.
func seesMainType(part segment, tree *syntax.Tree) bool {
	if part.Offset == 0 {
		return measure.MainTypeOf(tree) != 0
	}
	return !tree.Root().Child(syntax.Import).Exists()
}

func partsOf(text *source.Text) []segment {
	size := len(text.Bytes())
	if size < 2*partBytes || syntax.CheckSize(text) != nil {
		return nil
	}
	parts := []segment{{length: size}}
	for _, split := range syntax.Splits(text.Bytes(), size/partBytes) {
		last, next := &parts[len(parts)-1], segment{length: size - split.Offset}
		next.Offset, next.Line, last.length = split.Offset, text.LineOf(split.Offset), split.Offset-last.Offset
		if split.Header != (source.Span{}) {
			last.after, next.before = closings[:2], string(text.Slice(split.Header))+"\n"
		}
		parts = append(parts, next)
	}
	return parts
}
