package main

import (
	"bytes"
	"slices"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/dataset/courses"
)

// withoutResubmissions keeps only the last version of each program of PR-SOCO, the first course. Its online judge kept
// every attempt, and those would count as copied code: a third of an author's lines, where projects have a tenth.
func withoutResubmissions(all []courses.Course) []courses.Course {
	all = slices.Clone(all)
	all[0].Works = slices.Clone(all[0].Works)
	for i, work := range all[0].Works {
		all[0].Works[i].Files = lastVersions(work.Files)
	}
	return all
}

func lastVersions(programs []*analysis.Result) (last []*analysis.Result) {
	lines := make([]lineSet, len(programs))
	for i, program := range programs {
		lines[i] = lineSet{}
		for line := range bytes.Lines(program.Text.Bytes()) {
			if line = bytes.TrimSpace(line); len(line) > 1 { // more than a brace
				lines[i][string(line)] = true
			}
		}
	}
	for i, program := range programs {
		if !slices.ContainsFunc(lines[i+1:], lines[i].mostlyShared) {
			last = append(last, program)
		}
	}
	return last
}

type lineSet map[string]bool

func (a lineSet) mostlyShared(b lineSet) bool {
	shared := 0
	for line := range a {
		if b[line] {
			shared++
		}
	}
	return 2*shared > max(len(a), len(b))
}
