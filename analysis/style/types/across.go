package types

import (
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
)

// projectNames says where each type's name first stands in a project, and where it first opens a file.
type projectNames struct {
	declaredIn map[uint64]int // the number of the file
	opens      map[uint64]measure.Location
	withTypes  int // files
}

var acrossFiles = &measure.Derived[*projectNames]{Compute: func(project *measure.Project, earlier *projectNames) *projectNames {
	if earlier != nil && project.SameBut(sameNames) {
		return earlier
	}
	all := &projectNames{declaredIn: make(map[uint64]int, len(project.Files)), opens: make(map[uint64]measure.Location, len(project.Files))}
	for i, file := range project.Files {
		for n, name := range namesIn.Of(file.Digest) {
			if _, known := all.declaredIn[name.Key]; !known {
				all.declaredIn[name.Key] = i
			}
			if all.withTypes += measure.OneIf(n == 0); n == 0 && all.opens[name.Key].Line == 0 {
				all.opens[name.Key] = measure.Location{Path: file.Path, Line: int(name.Line) + 1}
			}
		}
	}
	return all
}}

func sameNames(before, after *measure.Digest) bool {
	a, b := namesIn.Of(before), namesIn.Of(after)
	return slices.EqualFunc(a, b, func(x, y measure.Record) bool { return x.Key == y.Key }) && (a == nil || a[0].Line == b[0].Line)
}

var namesIn = &measure.PerFile[[]measure.Record]{Compute: func(file *measure.Digest) []measure.Record {
	return slices.Collect(file.Records(typeNames))
}}

func countNames(project *measure.Project) measure.Value {
	return measure.Number(len(acrossFiles.In(project).declaredIn))
}

func countRepeatedFirstTypes(project *measure.Project) measure.Value {
	all := acrossFiles.In(project)
	return measure.Number(all.withTypes - len(all.opens))
}

// newNames gives the types whose name no earlier one has.
func newNames(file measure.ProjectFile, project *measure.Project) (places []measure.Place) {
	var declaredIn map[uint64]int
	earlierFiles, seen := 0, map[uint64]bool{}
	if project != nil {
		declaredIn = acrossFiles.In(project).declaredIn
		earlierFiles, _ = project.Find(file.Path)
	}
	for _, name := range namesIn.Of(file.Digest) {
		if first, known := declaredIn[name.Key]; (!known || first >= earlierFiles) && !seen[name.Key] {
			places = append(places, measure.Place{Span: name.Span})
		}
		seen[name.Key] = true
	}
	return places
}

// repeatedFirstType gives a file's first type, if an earlier file's first type has its name.
func repeatedFirstType(file measure.ProjectFile, project *measure.Project) []measure.Place {
	if names := namesIn.Of(file.Digest); names != nil && project != nil {
		if first, known := acrossFiles.In(project).opens[names[0].Key]; known && first.Path != file.Path {
			return []measure.Place{{Span: names[0].Span, Original: first, OriginalLines: 1}}
		}
	}
	return nil
}
