package export

import (
	"encoding/json"
	"io"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/class"
)

// ClassCSV is analyze's table with a submission in the place of each file.
func ClassCSV(p profile.Profiler, submissions []class.Submission) []byte {
	table := csvHeader(p, "submission", "skipped")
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
	Findings map[string]int        `json:"findings"`
	Habits   map[string]jsonHabit  `json:"habits"`
	Effects  map[string]jsonEffect `json:"readability_effects"`
	// Traits hides the project's field, and stays nil.
	Traits any `json:"traits,omitempty"`
}

type jsonHabit struct {
	Way    string `json:"way"`
	Count  int    `json:"count"`
	Total  int    `json:"total"`
	Steady bool   `json:"steady"`
}

type jsonEffect struct {
	Value  float64 `json:"value"`
	Points float64 `json:"points"`
}

// ClassJSON writes the document of analyze --class. A submission has the fields of a project, but for the traits.
func ClassJSON(w io.Writer, p profile.Profiler, submissions []class.Submission) error {
	entries := make([]jsonSubmission, len(submissions))
	for i, s := range submissions {
		entries[i] = jsonSubmission{
			Submission: s.Name, Problems: append([]string{}, s.Problems()...), Findings: map[string]int{},
			jsonReview: reviewJSON(s.Review), Habits: map[string]jsonHabit{}, Effects: map[string]jsonEffect{},
		}
		for _, m := range s.Project.Majorities {
			if m.Total > 0 {
				entries[i].Habits[m.Habit.ID] = jsonHabit{m.Variant().Name, m.Count, m.Total, m.Steady()}
			}
		}
		for _, effect := range s.Project.MeanEffects() {
			entries[i].Effects[effect.ID] = jsonEffect{effect.Amount, effect.Points}
		}
		if s.LeftOut != "" {
			entries[i].Skipped = &s.LeftOut
		}
		for finding := range s.Findings() {
			entries[i].Findings[finding.Rule.ID]++
		}
	}
	return json.NewEncoder(w).Encode(struct {
		Submissions []jsonSubmission `json:"submissions"`
		Cohort      jsonCohort       `json:"cohort"`
	}{entries, cohortJSON(p)})
}
