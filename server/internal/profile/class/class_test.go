package class

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// submission has so many one-line branches with braces, and so many without.
func submission(braced, bare int) *profile.Review {
	text := "class Work {\n    void run(int size) {\n" +
		strings.Repeat("        if (size > 0) {\n            size--;\n        }\n", braced) +
		strings.Repeat("        if (size > 0)\n            size--;\n", bare) + "    }\n}\n"
	result := analysis.File([]byte(text), analysis.Options{})
	profiler := profile.Profiler{Cohort: model.Default().Cohort}
	return profiler.Review([]profile.Measured{{Path: "Work.java", Result: result}})
}

func summaryOf(branches ...[2]int) *Summary {
	s := New(model.Default().Cohort)
	for _, b := range branches {
		one := Submission{Review: submission(b[0], b[1])}
		one.LeftOut = one.whyLeftOut()
		s.Add(one)
	}
	return s
}

func TestSummaryCountsSubmissions(t *testing.T) {
	s := summaryOf([2]int{8, 2}, [2]int{10, 0}, [2]int{0, 10}, [2]int{9, 1}, [2]int{5, 5}, [2]int{1, 0})
	if s.Submissions != 5 || s.SubmissionsLeftOut["too little code of its own"] != 1 {
		t.Errorf("%d measured, and left out %v", s.Submissions, s.SubmissionsLeftOut)
	}
	if got, _ := s.Distribution(style.Catalogue.Feature("brace-use")); fmt.Sprintf("%.2f", got) != "[0.00 0.50 0.80 0.90 1.00]" {
		t.Errorf("brace use is %v; it must be sorted, so that its order tells nothing", got)
	}
	lessons := s.Lessons()
	if findings := lessons.Findings; len(findings) != 1 || findings[0].Rule.ID != "brace-use" || findings[0].Submissions != 2 || findings[0].Places != 3 {
		t.Errorf("findings %+v, want 3 missing braces in 2 submissions", findings)
	}
	if splits := lessons.Splits; len(splits) != 1 || splits[0].Variants[0].N != 3 || splits[0].Variants[1].N != 1 || splits[0].Unsteady != 1 {
		t.Errorf("splits %+v, want 3 with braces, 1 without and 1 unsteady", splits)
	}
}

func TestOneSubmissionMakesNoLesson(t *testing.T) {
	s := summaryOf([2]int{80, 20}, [2]int{10, 0})
	if !slices.ContainsFunc(s.Findings(), func(finding RuleCount) bool { return finding.Places == 20 }) {
		t.Errorf("findings %+v, want 20 missing braces", s.Findings())
	}
	if findings := s.Lessons().Findings; len(findings) != 0 {
		t.Errorf("one submission's findings make the lessons %+v", findings)
	}
}
