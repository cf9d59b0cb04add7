package export

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/class"
)

// ClassCSV is analyze's table with a submission in the place of each file.
func ClassCSV(p profile.Profiler, submissions []class.Submission) []byte {
	table := append([]byte("submission"), bytes.TrimPrefix(CSVHeader(p), []byte("path"))...)
	for _, s := range submissions {
		shown := s.Project
		if s.LeftOut != "" {
			shown = p.File((&analysis.Skip{Kind: analysis.SkipKind(s.LeftOut)}).Result())
		}
		table = append(table, CSVRow(s.Name, shown)...)
	}
	return table
}

type jsonSubmission struct {
	Submission string   `json:"submission"`
	Skipped    *string  `json:"skipped"`
	Problems   []string `json:"problems"`
	jsonReview
	Findings map[string]int `json:"findings"`
	// Traits hides the project's field, and stays nil.
	Traits any `json:"traits,omitempty"`
}

// ClassJSON writes the document of analyze --class. A submission has the fields of a project, but for the traits.
func ClassJSON(w io.Writer, p profile.Profiler, submissions []class.Submission) error {
	entries := make([]jsonSubmission, len(submissions))
	for i, s := range submissions {
		entries[i] = jsonSubmission{
			Submission: s.Name, Problems: append([]string{}, s.Problems()...), Findings: map[string]int{},
			jsonReview: reviewJSON(s.Review),
		}
		if s.LeftOut != "" {
			entries[i].Skipped = &s.LeftOut
		}
		for _, file := range s.Files {
			for _, finding := range file.Findings {
				entries[i].Findings[finding.Rule.ID]++
			}
		}
	}
	return json.NewEncoder(w).Encode(struct {
		Submissions []jsonSubmission `json:"submissions"`
		Cohort      jsonCohort       `json:"cohort"`
	}{entries, cohortJSON(p)})
}
