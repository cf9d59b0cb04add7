package measure

import (
	"slices"

	"github.com/traitlens/traitlens/analysis/source"
)

// Place is code behind a feature's value.
type Place struct {
	source.Span
	Size int // its length or depth, where the feature sums up a distribution
	// Original is the code that it repeats, if its OriginalLines are not 0.
	Original      Location
	OriginalLines int
}

// Places gives the code behind the value of a project, which can be nil, that lies in this file, in text order.
// It can reuse the memory of spare.
func (f *File) Places(spare []Place, feature *Feature, project *Project, path string) []Place {
	s, value, places := feature.Statistic, f.Values[feature.Index], spare[:0]
	if project != nil {
		value = project.Values[feature.Index]
	}
	// At 0% there is nothing counted to show, but there are the places that were looked at.
	lookedAt := feature.Unit == Share && value.Count == 0
	if s.Across != nil && !lookedAt {
		places = s.Across(ProjectFile{path, f.Digest}, project)
	} else {
		for m := range f.Marks(s.Of) {
			if lookedAt || s.counts(f, m, value) {
				places = append(places, Place{Span: m.Span(), Size: int(m.Value) * OneIf(s.Kind != "")})
			}
		}
	}
	if byStart := func(a, b Place) int { return a.Start - b.Start }; !slices.IsSortedFunc(places, byStart) {
		slices.SortStableFunc(places, byStart)
	}
	return places
}

// counts reports whether a mark is behind a value. Behind a quantile are those that reach it.
func (s Statistic) counts(f *File, m Mark, value Value) bool {
	if s.isQuantile() {
		return m.Value > 0 && float64(m.Value) >= value.Value
	}
	return s.Counted == nil || s.Counted(f, m)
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
