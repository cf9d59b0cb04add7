package measure

import (
	"cmp"
	"slices"

	"github.com/traitlens/traitlens/analysis/source"
)

// Places gives the code that a feature counted, in text order.
func (f *File) Places(feature *Feature) []source.Span {
	var places []source.Span
	for m := range f.Marks(feature.Statistic.Of) {
		if counted := feature.Statistic.Counted; counted == nil || counted(f, m) {
			places = append(places, m.Span())
		}
	}
	slices.SortStableFunc(places, func(a, b source.Span) int { return cmp.Compare(a.Start, b.Start) })
	return places
}

// Hover names the feature that an editor explains on a probe's marks.
type Hover struct {
	Places  *Probe
	Feature *Feature
	// Where the places of several hovers overlap, the highest precedence wins, and then the first in the catalogue.
	Precedence Precedence
}

// Precedence says how notable a hover's places are.
type Precedence uint8

// The precedences.
const (
	Ordinary Precedence = iota // every brace, every comment
	Unusual                    // what the author did on purpose
	Faulty                     // what draws a finding
)

// FeatureAt gives the feature that a hover explains at an offset, with its place, or nil.
func (f *File) FeatureAt(offset int) (*Feature, source.Span) {
	after, _ := slices.BinarySearchFunc(f.parts, offset+1, func(p Part, at int) int { return p.Offset - at })
	part := f.parts[max(after-1, 0):after]
	for _, hover := range f.totals.catalogue.hovers {
		for m := range f.marksIn(part, hover.Places) {
			if m.Span().Contains(offset) {
				return hover.Feature, m.Span()
			}
		}
	}
	return nil, source.Span{}
}
