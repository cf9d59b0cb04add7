package export

import (
	"io"
	"slices"
	"strconv"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/eval"
)

// EvaluationJSON writes the document of evaluate.
func EvaluationJSON(w io.Writer, e *eval.Evaluation) error { return writeIndented(w, e) }

// ReadabilityEvaluationJSON writes the document of evaluate --target readability.
func ReadabilityEvaluationJSON(w io.Writer, m *model.Readability) error {
	return writeIndented(w, struct {
		Target string          `json:"target"`
		Sets   []model.HeldOut `json:"sets"`
		Mean   model.HeldOut   `json:"mean"`
		Terms  []model.Term    `json:"terms"`
	}{m.Target, m.Skill, m.MeanSkill(), m.Terms})
}

// PredictionHeader names the columns of PredictionRow.
func PredictionHeader(targets []string) []string {
	header := append([]string{"id"}, targets...)
	for _, target := range targets {
		header = append(header, target+"_low", target+"_high")
	}
	return header
}

// PredictionRow is one author's cells in the CSV of predict: each target's score, then each one's range.
// A target without an estimate is left empty.
func PredictionRow(author string, targets []string, estimates []model.Estimate) []string {
	number := func(value float64) string { return strconv.FormatFloat(value, 'f', 2, 64) }
	scores, ranges := make([]string, len(targets)), make([]string, 2*len(targets))
	for _, e := range estimates {
		t := slices.Index(targets, e.Target)
		scores[t], ranges[2*t], ranges[2*t+1] = number(e.Score), number(e.Low), number(e.High)
	}
	return slices.Concat([]string{asText(author)}, scores, ranges)
}
