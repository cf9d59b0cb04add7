package types

import (
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
)

// countOf counts the places of all files.
func countOf(places func(measure.ProjectFile, *measure.Index) []measure.Place) func(*measure.Project) measure.Value {
	return func(project *measure.Project) measure.Value {
		n := 0
		for _, file := range project.Files {
			n += len(places(file, project.Index))
		}
		return measure.Number(n)
	}
}

// newNames gives the types whose name no earlier one has.
func newNames(file measure.ProjectFile, project *measure.Index) (places []measure.Place) {
	earlier, seen := project.Before(file.Path), map[uint64]bool{}
	for name := range file.Records(typeNames) {
		if _, _, taken := earlier.Match(name); !taken && !seen[name.Key] {
			places = append(places, measure.Place{Span: name.Span})
		}
		seen[name.Key] = true
	}
	return places
}

// repeatedFirstType gives a file's first type, if an earlier file's first type has its name.
func repeatedFirstType(file measure.ProjectFile, project *measure.Index) []measure.Place {
	if name, ok := firstType(file); ok && project != nil {
		if first, known := (*firstTypes.In(project))[name.Key]; known && first.Path != file.Path {
			return []measure.Place{{Span: name.Span, Original: first, OriginalLines: 1}}
		}
	}
	return nil
}

// firstTypes holds where each name first opens a file.
var firstTypes = &measure.Derived[map[uint64]measure.Location]{Compute: func(files []measure.ProjectFile) *map[uint64]measure.Location {
	first := map[uint64]measure.Location{}
	for _, file := range slices.Backward(files) {
		if name, ok := firstType(file); ok {
			first[name.Key] = measure.Location{Path: file.Path, Line: int(name.Line) + 1}
		}
	}
	return &first
}}

func firstType(file measure.ProjectFile) (measure.Record, bool) {
	for name := range file.Records(typeNames) {
		return name, true
	}
	return measure.Record{}, false
}
