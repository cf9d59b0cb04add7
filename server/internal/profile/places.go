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

// FirstPlaces is some of the places behind a figure: the largest first where they have a size, and else in the files' order.
type FirstPlaces struct {
	First []Place
	Total int
}

// Places gives up to so many places behind each of the profile's figures, in the catalogue's order.
// It needs all the files, but for a maximum those that HoldsAMaximum.
func (p *Profile) Places(files []Measured, most int) []FirstPlaces {
	all := make([]FirstPlaces, len(style.Features))
	if p.Skipped != nil {
		return all
	}
	var inFile []measure.Place
	tooSmall := slices.Repeat([]int{-1}, len(all)) // a large project has a place on every line, and few can be among the first
	for _, file := range files {
		file.Result = file.WithMarks()
		for i, f := range style.Features {
			if len(files) < p.Files() && f.Statistic.Kind != measure.Maximum {
				continue
			}
			inFile = file.PlacesIn(inFile, f, p.Project, file.Path)
			all[i].Total += len(inFile)
			for _, found := range inFile {
				if found.Size <= tooSmall[i] {
					continue
				}
				if all[i].First = append(all[i].First, placeOf(found, file, f)); len(all[i].First) == 2*most {
					all[i].keep(most)
					tooSmall[i] = all[i].First[most-1].Size
				}
			}
		}
	}
	for i := range all {
		all[i].keep(most)
	}
	return all
}

func (p *FirstPlaces) keep(most int) {
	if bySize := func(a, b Place) int { return b.Size - a.Size }; !slices.IsSortedFunc(p.First, bySize) {
		slices.SortStableFunc(p.First, bySize)
	}
	p.First = p.First[:min(most, len(p.First))]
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
