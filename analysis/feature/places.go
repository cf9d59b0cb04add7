package feature

import (
	"cmp"
	"slices"

	"github.com/traitlens/traitlens/analysis/source"
)

// Places gives the code that a feature counted, in text order.
func (f *File) Places(feature *Feature) []source.Span {
	var places []source.Span
	for m := range f.marks(feature.measure.of) {
		if feature.measure.counted == nil || feature.measure.counted(f, m) {
			places = append(places, m.span())
		}
	}
	slices.SortStableFunc(places, func(a, b source.Span) int { return cmp.Compare(a.Start, b.Start) })
	return places
}

// hoverTargets pairs the marks that a hover answers on with the feature that it explains. The first match wins.
var hoverTargets = []struct {
	places *probe
	id     string
}{
	{copyStarts, "duplication"},
	{commentedRuns, "commented-code"},
	{alignedOf[assignments], "aligned-assignments"},
	{alignedOf[trailingComments], "aligned-comments"},
	{alignedOf[brackets], "aligned-brackets"},
	{alignedOf[punctuation], "aligned-punctuation"},
	{proseLengths, "comment-length-mean"},
	{branchBraces, "brace-use"},
	{openingBraces, "brace-placement"},
}

// FeatureAt gives the feature that a hover explains at a brace, an aligned token, a copy's
// first word or a comment, with that place. Anywhere else it gives nil.
func (f *File) FeatureAt(offset int) (*Feature, source.Span) {
	i := f.partAt(offset)
	for _, target := range hoverTargets {
		for m := range f.marksIn(f.parts[i:min(i+1, len(f.parts))], target.places) {
			if m.span().Contains(offset) {
				return ByID(target.id), m.span()
			}
		}
	}
	return nil, source.Span{}
}

// partAt is the index of the part that holds an offset.
func (f *File) partAt(offset int) int {
	after, _ := slices.BinarySearchFunc(f.parts, offset+1, func(p Part, at int) int { return p.Offset - at })
	return max(after-1, 0)
}
