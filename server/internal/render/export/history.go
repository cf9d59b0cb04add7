package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/history"
)

// History gathers the points of a history in one format, as their profiles are not kept.
type History struct {
	points []jsonPoint // which take half the memory of their text
	rows   []byte
}

type jsonPoint struct {
	Commit  string `json:"commit,omitempty"`
	Date    string `json:"date,omitempty"`
	Subject string `json:"subject,omitempty"`
	jsonReview
	Broken   int            `json:"files_with_syntax_errors"`
	Findings map[string]int `json:"findings"`
}

// AddJSON takes the next point.
func (d *History) AddJSON(point history.Point, review *profile.Review) {
	entry := jsonPoint{jsonReview: reviewJSON(review), Broken: point.Broken, Findings: point.Findings}
	entry.Path = point.Path
	if c := point.Commit; c != nil {
		entry.Commit, entry.Date, entry.Subject = c.ID, c.Date.Format(time.RFC3339), c.Subject
	}
	d.points = append(d.points, entry)
}

// WriteJSON writes the document, with a point on each line.
func (d *History) WriteJSON(w io.Writer, h *history.History) error {
	rest, err := json.Marshal(struct {
		Commits int        `json:"commits,omitempty"`
		Sampled bool       `json:"sampled"`
		Shallow bool       `json:"shallow"`
		Cohort  jsonCohort `json:"cohort"`
		Model   jsonModel  `json:"model"`
	}{h.Commits, h.Sampled(), h.Shallow, cohortJSON(h.Latest.Profiler), modelJSON(h.Latest.Profiler)})
	if err != nil {
		return err
	}
	var line bytes.Buffer
	encoder, before := json.NewEncoder(&line), "{\"points\": [\n"
	for i := range d.points {
		line.Reset()
		line.WriteString(before)
		if err := encoder.Encode(&d.points[i]); err != nil {
			return err
		} else if _, err := w.Write(bytes.TrimSuffix(line.Bytes(), []byte("\n"))); err != nil {
			return err
		}
		before = ",\n"
	}
	_, err = fmt.Fprintf(w, "\n],\n%s\n", rest[len("{"):])
	return err
}

// AddCSV takes the next point.
func (d *History) AddCSV(point history.Point, review *profile.Review) {
	row := appendCell(nil, point.Path)
	if c := point.Commit; c != nil {
		row = appendCell([]byte(c.ID+","+c.Date.Format(time.RFC3339)+","), c.Subject)
	}
	row = fmt.Appendf(row, ",%d,%d,", point.Files, point.AllFindings())
	if rate := history.FindingRate.Of(point); !math.IsNaN(rate) {
		row = strconv.AppendFloat(row, rate, 'f', -1, 64)
	}
	for _, rule := range style.Rules {
		row = fmt.Appendf(row, ",%d", point.Findings[rule.ID])
	}
	d.rows = append(d.rows, appendFigures(row, review.Project)...)
}

// WriteCSV writes the table, with a row for each point.
func (d *History) WriteCSV(w io.Writer, h *history.History) error {
	columns := []string{"path"}
	if h.Points[0].Commit != nil {
		columns = []string{"commit", "date", "subject"}
	}
	columns = append(columns, "files", "findings", "findings-per-100-lines")
	for _, rule := range style.Rules {
		columns = append(columns, "findings-"+rule.ID)
	}
	_, err := w.Write(append(csvHeader(h.Latest.Profiler, columns...), d.rows...))
	return err
}
