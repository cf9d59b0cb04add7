package export

import (
	"context"
	"io"
	"strconv"
	"strings"

	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

// CSV writes the table of analyze as the files are measured: a row needs no findings and nothing of other files.
func CSV(ctx context.Context, w io.Writer, files profile.Batch) error {
	write := func(row []byte) error {
		_, err := w.Write(row)
		return err
	}
	if err := write(CSVHeader(files.Profiler)); err != nil {
		return err
	}
	return profile.EachFile(ctx, files, CSVRow, write)
}

// CSVHeader names the columns of CSVRow.
func CSVHeader(p profile.Profiler) []byte { return csvHeader(p, "path", "skipped") }

// csvHeader names some first columns, and then those of appendFigures.
func csvHeader(p profile.Profiler, columns ...string) []byte {
	columns = append(columns, "code-lines")
	for _, f := range style.Features {
		columns = append(columns, f.ID)
	}
	if p.ShowsTraits() {
		for _, t := range p.TraitModel().Targets {
			columns = append(columns, t.ID, t.ID+"-low", t.ID+"-high")
		}
	}
	columns = append(columns, "readability", "readability-percentile")
	return []byte(strings.Join(columns, ",") + "\n")
}

// CSVRow is one file's line. What is not known is left empty.
func CSVRow(path string, p *profile.Profile) []byte {
	row := append(appendCell(make([]byte, 0, 1024), path), ',')
	if p.Skipped != nil {
		row = appendCell(row, p.Skipped.Error())
	}
	return appendFigures(row, p)
}

// appendFigures ends a row with a profile's cells.
func appendFigures(row []byte, p *profile.Profile) []byte {
	add := func(value float64, known bool) {
		if row = append(row, ','); known {
			row = strconv.AppendFloat(row, value, 'f', -1, 64)
		}
	}
	add(float64(p.CodeLines), p.Skipped == nil)
	for i := range style.Features {
		if p.Skipped != nil {
			add(0, false)
		} else {
			add(p.Values[i].Value, p.Values[i].Known)
		}
	}
	if p.ShowsTraits() {
		for t := range p.TraitModel().Targets {
			var e model.Estimate
			if p.Traits != nil {
				e = p.Traits[t]
			}
			for _, value := range [...]float64{e.Score, e.Low, e.High} {
				add(value, p.Traits != nil)
			}
		}
	}
	switch r := p.Readability(); {
	case r == nil:
		row = append(row, ",,"...)
	case r.Ranked():
		add(r.Score, true)
		add(r.Percentile(), true)
	default:
		add(r.Score, true)
		add(0, false)
	}
	return append(row, '\n')
}

// appendCell also quotes a semicolon, which encoding/csv does not: some spreadsheets would start a formula after it.
func appendCell(row []byte, text string) []byte {
	if text = asText(text); strings.ContainsAny(text, `,;"`) {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return append(row, text...)
}

// asText keeps a spreadsheet from reading a user's text as a formula.
func asText(text string) string {
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		text = "'" + text
	}
	return render.Printable(text)
}
