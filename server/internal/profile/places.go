package profile

import (
	"cmp"
	"slices"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
)

// Lines is a run of lines in a file. They count from 1.
type Lines struct {
	Path       string
	Line, Last int
}

// Place is code behind a figure.
type Place struct {
	Lines
	Size     int    // its length or depth, where the feature sums up a distribution
	Method   string // set where that is the size of a whole method
	Original *Lines // what it repeats, or nil
}

// Places gives up to so many places behind one of the profile's figures, and how many there are: the largest first where
// they have a size, and else in the files' order. It needs all the files, but for a maximum those that HoldsAMaximum.
func (p *Profile) Places(f *measure.Feature, files []Measured, most int) (places []Place, total int) {
	if p.Skipped != nil || len(files) < p.Files() && f.Statistic.Kind != measure.Maximum {
		return nil, 0
	}
	// A large project has a place on every line, so those that cannot be among the first are never made.
	tooSmall := -1
	trim := func() {
		slices.SortStableFunc(places, func(a, b Place) int { return cmp.Compare(b.Size, a.Size) })
		if len(places) >= most {
			places, tooSmall = places[:most], places[most-1].Size
		}
	}
	var inFile []measure.Place
	for _, file := range files {
		inFile = file.PlacesIn(inFile, f, p.Project, file.Path)
		for _, found := range inFile {
			if total++; found.Size > tooSmall {
				if places = append(places, placeOf(found, file, f)); len(places) == 2*most {
					trim()
				}
			}
		}
	}
	trim()
	return places, total
}

func placeOf(found measure.Place, file Measured, f *measure.Feature) Place {
	line := file.Text.LineOf(found.Start) + 1
	place := Place{Lines: Lines{file.Path, line, max(line, file.Text.LineOf(max(found.End-1, 0))+1)}, Size: found.Size}
	if first := found.Original; found.OriginalLines > 0 {
		place.Original = &Lines{cmp.Or(first.Path, file.Path), first.Line, first.Line + found.OriginalLines - 1}
	}
	if f.Unit == measure.Lines || f.Unit == measure.Paths { // a method's figure, which is marked on its name
		byName := func(d analysis.Declaration, at int) int { return d.NameSpan.Start - at }
		if i, ok := slices.BinarySearchFunc(file.Declarations, found.Start, byName); ok {
			place.Method, place.Last = file.Declarations[i].Name, line+file.Declarations[i].Lines-1
		}
	}
	return place
}

// HoldsAMaximum reports whether one of a project's maxima, such as its longest method, lies in a file.
func (p *Profile) HoldsAMaximum(file *analysis.Summary) bool {
	return file.Skipped == nil && slices.ContainsFunc(style.Features, func(f *measure.Feature) bool {
		own := file.Values[f.Index].Value
		return f.Statistic.Kind == measure.Maximum && own > 0 && own == p.Values[f.Index].Value
	})
}
