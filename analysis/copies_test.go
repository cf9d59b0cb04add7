package analysis_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func clonesAt(project *Project, path string) FindingOptions {
	options := styletest.Only("duplication")
	options.Project, options.Path = project, path
	return options
}

// copiesFrom reports whether a text has a copy of a method or a statement of the original.
func copiesFrom(original, text []byte) bool {
	originals := NewProject([]ProjectFile{{Path: "a", Summary: Program(original).Summary}})
	return slices.ContainsFunc(Program(text).Findings(clonesAt(originals, "b")), func(f Finding) bool {
		return f.First != nil && f.First.Path == "a"
	})
}

// The data set files this copy under renaming, but its statements were changed too.
const restructured = "ir-plag/case-04/plagiarized/L2/04/Kasus4.java"

// TestDisguisedCopies reports, with -v, how often each level of disguise is matched with its original.
func TestDisguisedCopies(t *testing.T) {
	samples, originals := dataSet(t, "ir-plag"), map[string][]byte{}
	for _, s := range samples {
		if parts := strings.Split(s.name, "/"); parts[2] == "original" {
			originals[parts[1]] = s.text
		}
	}
	type counts struct {
		all, long, matched int
		byTask             map[string]int
	}
	levels := map[string]*counts{}
	for _, s := range samples {
		parts := strings.Split(s.name, "/")
		task, level := parts[1], parts[2]
		switch level {
		case "original":
			continue
		case "plagiarized":
			level = parts[3]
		}
		if levels[level] == nil {
			levels[level] = &counts{byTask: map[string]int{}}
		}
		sum, original := levels[level], originals[task]
		if sum.all++; !copiesFrom(original, original) {
			continue // too short, or without a branch or a loop
		}
		sum.long++
		if copiesFrom(original, s.text) {
			sum.matched++
			sum.byTask[task]++
		} else if (level == "L1" || level == "L2") && s.name != restructured {
			t.Errorf("layout or renaming hides %s", s.name)
		}
	}
	for _, level := range slices.Sorted(maps.Keys(levels)) {
		sum := levels[level]
		t.Logf("%s: %d files, %d with an original that is long enough, %d matched: %v", level, sum.all, sum.long, sum.matched, sum.byTask)
	}
	if len(levels) != 7 || levels["L1"].long == 0 || levels["L2"].long == 0 {
		t.Error("too little was compared")
	}
}
