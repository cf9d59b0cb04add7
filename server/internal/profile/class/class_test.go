package class

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// submission has so many one-line branches with braces, and so many without.
func submission(braced, bare int) Submission {
	text := "class Work {\n    void run(int size) {\n" +
		strings.Repeat("        if (size > 0) {\n            size--;\n        }\n", braced) +
		strings.Repeat("        if (size > 0)\n            size--;\n", bare) + "    }\n}\n"
	result := analysis.File([]byte(text), analysis.Options{})
	profiler := profile.Profiler{Model: model.Default(), NoTraits: true}
	work := Submission{Profile: profiler.Project([]profile.Member{profiler.Keep("Work.java", result)}), Findings: Counts[*feature.Rule]{}}
	for _, finding := range result.Findings(analysis.FindingOptions{}) {
		work.Findings[finding.Rule]++
	}
	return work
}

func summaryOf(branches ...[2]int) *Summary {
	s := New(model.Default())
	for _, b := range branches {
		s.Add(submission(b[0], b[1]))
	}
	return s
}

func TestSummaryCountsSubmissions(t *testing.T) {
	s := summaryOf([2]int{8, 2}, [2]int{10, 0}, [2]int{0, 10}, [2]int{9, 1}, [2]int{5, 5}, [2]int{1, 0})
	if s.Submissions != 5 || s.SubmissionsLeftOut["too little code of its own"] != 1 {
		t.Errorf("%d measured, and left out %v", s.Submissions, s.SubmissionsLeftOut)
	}
	if got, _ := s.Distribution(feature.ByID("brace-use")); fmt.Sprintf("%.2f", got) != "[0.00 0.50 0.80 0.90 1.00]" {
		t.Errorf("brace use is %v; it must be sorted, so that its order tells nothing", got)
	}
	lessons := s.Lessons()
	if slips := lessons.Slips; len(slips) != 1 || slips[0].Rule.ID != "brace-use" || slips[0].Submissions != 2 || slips[0].Places != 3 {
		t.Errorf("slips %+v, want 3 missing braces in 2 submissions", slips)
	}
	if splits := lessons.Splits; len(splits) != 1 || splits[0].Ways[0].N != 3 || splits[0].Ways[1].N != 1 || splits[0].Unsettled != 1 {
		t.Errorf("splits %+v, want 3 with braces, 1 without and 1 unsettled", splits)
	}
}

func TestOneSubmissionMakesNoLesson(t *testing.T) {
	s := summaryOf([2]int{80, 20}, [2]int{10, 0})
	if !slices.ContainsFunc(s.Slips(), func(slip Slip) bool { return slip.Places == 20 }) {
		t.Errorf("slips %+v, want 20 missing braces", s.Slips())
	}
	if slips := s.Lessons().Slips; len(slips) != 0 {
		t.Errorf("one submission's findings make the lessons %+v", slips)
	}
}
