package dataset

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// InColumnOrder sorts targets as in the header of PR-SOCO's personality.txt. Any others follow.
func InColumnOrder(targets []string) []string {
	header := strings.Split("neuroticism,extroversion,openness,agreeableness,conscientiousness", ",")
	header = append(header, targets...)
	return slices.SortedFunc(slices.Values(targets), func(a, b string) int { return slices.Index(header, a) - slices.Index(header, b) })
}

// Columns names the columns of a labels file, for a message: "id, a and b".
func Columns(targets []string) string {
	names := append([]string{"id"}, InColumnOrder(targets)...)
	return strings.Join(names[:len(targets)], ", ") + " and " + names[len(targets)]
}

// otherHeadings are what a target's column may be called besides its id.
// "Emotional stability" is not among them: its scale runs the other way from neuroticism's.
var otherHeadings = map[string][]string{
	"openness":     {"opennesstoexperience"},
	"extroversion": {"extraversion"},
	"neuroticism":  {"emotionalrange", "emotionalrangeneuroticism"},
}

// maxScore lies far above any questionnaire's scale.
const maxScore = 1000

// label is one author's row in a labels file.
type label struct {
	id     string
	line   int
	scores []float64 // one for each target
}

type labelRow struct {
	line  int
	cells []string
}

// labelHeader says which cell of a row holds what.
type labelHeader struct {
	labelRow
	id      int
	targets []string
	columns []int // of each target
}

// parseLabels reads a labels file as a spreadsheet saves it. Its errors start with the line, if there is one.
func parseLabels(text string, targets []string) ([]label, error) {
	rows, _, err := rowsFromHeader(text, func(cells []string) int { return targetsNamed(targets, cells) })
	if err != nil {
		return nil, err
	} else if rows == nil {
		return nil, fmt.Errorf("no header: one row must name the columns %s, or the questionnaire's items E1 to O10, saved as CSV", Columns(targets))
	}
	header, err := readHeader(rows[0], rows[1:], targets)
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", rows[0].line, err)
	}
	var labels []label
	lineOf := map[string]int{}
	for _, row := range rows[1:] {
		l, err := header.read(row)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", row.line, err)
		}
		if first, repeated := lineOf[authorKey(l.id)]; repeated {
			return nil, fmt.Errorf("line %d: the id %q is repeated from line %d", row.line, l.id, first)
		}
		lineOf[authorKey(l.id)] = row.line
		labels = append(labels, l)
	}
	return labels, nil
}

// rowsFromHeader finds the separator and the row that name the most of what is wanted, and gives the rows from there on.
func rowsFromHeader(text string, named func(cells []string) int) (best []labelRow, most int, err error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for _, separator := range ",;\t|" {
		rows, err := splitRows(text, separator)
		if err != nil {
			return nil, 0, err
		}
		for i, row := range rows {
			if n := named(row.cells); n > most {
				best, most = rows[i:], n
			}
		}
	}
	return best, most, nil
}

func targetsNamed(targets, cells []string) (named int) {
	for _, t := range targets {
		if len(columnsOf(t, cells)) > 0 {
			named++
		}
	}
	return named
}

// splitRows gives the rows that are not empty, with their cells trimmed and no empty cell at the end.
func splitRows(text string, separator rune) (rows []labelRow, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		filled := 0
		for i := range cells {
			if cells[i] = strings.TrimFunc(cells[i], isBlank); cells[i] != "" {
				filled = i + 1
			}
		}
		if line, _ := reader.FieldPos(0); filled > 0 {
			rows = append(rows, labelRow{line, cells[:filled]})
		}
	}
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// columnsNamed gives the cells that hold one of the names, whatever their letter case and punctuation.
func columnsNamed(cells []string, names ...string) (columns []int) {
	for i, cell := range cells {
		if slices.Contains(names, lettersOf(cell)) {
			columns = append(columns, i)
		}
	}
	return columns
}

func columnsOf(target string, cells []string) []int {
	return columnsNamed(cells, append([]string{lettersOf(target)}, otherHeadings[target]...)...)
}

func lettersOf(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) }), "")
}

func readHeader(row labelRow, below []labelRow, targets []string) (labelHeader, error) {
	header := labelHeader{labelRow: row, targets: targets}
	for _, t := range targets {
		switch columns := columnsOf(t, row.cells); len(columns) {
		case 0:
			return header, fmt.Errorf("the header has no column %s", t)
		case 1:
			header.columns = append(header.columns, columns[0])
		default:
			return header, fmt.Errorf("the header has more than one column for %s", t)
		}
	}
	columns := columnsNamed(row.cells, "id")
	if len(columns) == 0 {
		columns = columnsNamed(row.cells, "author", "authorid", "student", "studentid")
	}
	if len(columns) == 0 { // then it must be the only other column in use
		for i := range row.cells {
			inUse := slices.ContainsFunc(below, func(r labelRow) bool { return r.cell(i) != "" })
			if inUse && !slices.Contains(header.columns, i) {
				columns = append(columns, i)
			}
		}
	}
	if len(columns) != 1 {
		return header, errors.New("the header needs one column named id, for the name of each author's folder or file")
	}
	header.id = columns[0]
	return header, nil
}

func (r labelRow) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

func (h labelHeader) read(row labelRow) (label, error) {
	l := label{id: row.cell(h.id), line: row.line}
	if len(row.cells) > len(h.cells) {
		return l, fmt.Errorf("it has %d cells, but the header on line %d has %d (a decimal comma needs quotes, or semicolons between the cells)",
			len(row.cells), h.line, len(h.cells))
	}
	if l.id == "" {
		return l, errors.New("the id is empty")
	}
	for i, t := range h.targets {
		cell := row.cell(h.columns[i])
		// No score is in the thousands, so a comma can only be a decimal one.
		score, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(cell), 64)
		switch {
		case cell == "":
			return l, fmt.Errorf("the %s score of %q is empty", t, l.id)
		case err != nil || math.IsNaN(score) || strings.ContainsAny(cell, "xX_"):
			return l, fmt.Errorf("the %s score of %q is not a number: %q", t, l.id, cell)
		case math.Abs(score) > maxScore:
			return l, fmt.Errorf("the %s score of %q is %s, and the limit is %d", t, l.id, cell, maxScore)
		}
		l.scores = append(l.scores, score)
	}
	return l, nil
}

// authorKey is the same for an id and for what a spreadsheet or a file system makes of it:
// 007 and 7.0 are 7, and neither letter case nor the encoding of accents counts.
func authorKey(id string) string {
	number := id
	if point := strings.IndexAny(id, ".,"); point > 0 && strings.Trim(id[point+1:], "0") == "" {
		number = id[:point]
	}
	if isNumber(number) {
		return cmp.Or(strings.TrimLeft(number, "0"), "0")
	}
	return norm.NFC.String(strings.ToLower(id))
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
