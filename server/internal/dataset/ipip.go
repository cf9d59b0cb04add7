package dataset

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/eval"
)

// ipipKey is the key of the 50 IPIP Big-Five Factor Markers (Goldberg 1992; ipip.ori.org). Each scale's items are
// numbered in the questionnaire's order, and - marks a reversed one. N runs towards neuroticism, not stability.
var ipipKey = map[string]struct{ letter, signs string }{
	"extroversion":      {"E", "+-+-+-+-+-"},
	"neuroticism":       {"N", "+-+-++++++"},
	"agreeableness":     {"A", "-+-+-+-+++"},
	"conscientiousness": {"C", "+-+-+-+-++"},
	"openness":          {"O", "+-+-+-++++"},
}

const (
	itemsPerScale = 10
	// minAnswers is how many of a scale's items it takes to stand in for the rest.
	minAnswers = 8
)

// A title begins with its item. In a grid, Google Forms puts the grid's title first, and the item in brackets.
var itemTitle = lazyPattern(`(?is)^(?:.*\[)??\s*([ENACO])0?(10|[1-9])(?:$|[^\pL\pN])`)

// itemColumns gives the columns of each item that a header names, such as E1.
func itemColumns(titles []string) map[string][]int {
	columns := map[string][]int{}
	for i, title := range titles {
		isQuizExtra := strings.HasSuffix(title, "[Score]") || strings.HasSuffix(title, "[Feedback]")
		if match := itemTitle().FindStringSubmatch(title); match != nil && !isQuizExtra {
			item := strings.ToUpper(match[1]) + match[2]
			columns[item] = append(columns[item], i)
		}
	}
	return columns
}

// form is a questionnaire's export.
type form struct {
	header    labelRow
	responses []response
}

type response struct {
	labelRow
	keyed [][]float64 // by target and item, from 1 to 5 towards the trait; NaN where there is no answer
}

// formRows gives the rows from the header on, or nil if the text is no export of the questionnaire.
func formRows(text string, targets []string) []labelRow {
	rows, named, _ := rowsFromHeader(text, func(cells []string) int {
		if len(cells) < itemsPerScale || !slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "10") }) {
			return 0 // this spares most rows the pattern
		}
		return len(itemColumns(cells))
	})
	if named < itemsPerScale || targetsNamed(targets, rows[0].cells) == len(targets) { // scores beside the answers are taken as they are
		return nil
	}
	return rows
}

func parseForm(rows []labelRow, targets []string) (*form, error) {
	f := &form{header: rows[0]}
	items, columns, err := f.items(targets)
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", f.header.line, err)
	}
	var scale answerScale
	var answers []answer
	for _, row := range rows[1:] {
		if len(row.cells) > len(f.header.cells) {
			return nil, fmt.Errorf("line %d: it has %d cells, but the header on line %d has %d", row.line, len(row.cells), f.header.line, len(f.header.cells))
		}
		for i, column := range columns {
			a, err := parseAnswer(row.cell(column))
			if err != nil {
				return nil, fmt.Errorf("line %d: %s is %q, which %w", row.line, items[i], row.cell(column), err)
			}
			scale.add(a)
			answers = append(answers, a)
		}
	}
	for _, row := range rows[1:] {
		r := response{labelRow: row}
		for _, target := range targets {
			keyed := make([]float64, itemsPerScale)
			for i, sign := range ipipKey[target].signs {
				if keyed[i] = scale.points(answers[i]); sign == '-' {
					keyed[i] = 6 - keyed[i]
				}
			}
			r.keyed, answers = append(r.keyed, keyed), answers[itemsPerScale:]
		}
		if slices.ContainsFunc(slices.Concat(r.keyed...), func(points float64) bool { return !math.IsNaN(points) }) { // not a note, or a refusal
			f.responses = append(f.responses, r)
		}
	}
	if f.responses == nil {
		return nil, fmt.Errorf("no answers below the header on line %d", f.header.line)
	}
	return f, scale.check()
}

// items gives the targets' items, and the column of each.
func (f *form) items(targets []string) (items []string, columns []int, err error) {
	byItem := itemColumns(f.header.cells)
	var missing []string
	for _, target := range targets {
		key, known := ipipKey[target]
		if !known {
			return nil, nil, fmt.Errorf("the questionnaire does not measure %s", target)
		}
		for i := range itemsPerScale {
			switch item := fmt.Sprint(key.letter, i+1); len(byItem[item]) {
			case 0:
				missing = append(missing, item)
			case 1:
				items, columns = append(items, item), append(columns, byItem[item][0])
			default:
				return nil, nil, fmt.Errorf("two columns stand for %s: %q and %q", item, f.header.cell(byItem[item][0]), f.header.cell(byItem[item][1]))
			}
		}
	}
	if missing != nil {
		err = fmt.Errorf("the questionnaire has 50 items, and %s", describe("no column's title begins with", missing))
	}
	return items, columns, err
}

// scores gives each scale's sum, from 10 to 50. A missing answer counts as the mean of the scale's others.
func (r response) scores(targets []string) (scores []float64, err error) {
	for t, keyed := range r.keyed {
		sum, answered := 0.0, 0
		for _, points := range keyed {
			if !math.IsNaN(points) {
				sum, answered = sum+points, answered+1
			}
		}
		if answered < minAnswers {
			return nil, fmt.Errorf("answered %d of the %d items on %s, and it takes %d", answered, itemsPerScale, targets[t], minAnswers)
		}
		scores = append(scores, sum*itemsPerScale/float64(answered))
	}
	return scores, nil
}

// scoreForm scores the responses of the authors, and tells warn of those that it leaves out.
func scoreForm(rows []labelRow, targets []string, authors []Author, warn func(error)) ([]label, *eval.Questionnaire, error) {
	f, err := parseForm(rows, targets)
	if err != nil {
		return nil, nil, err
	}
	ids := newRoster(authors)
	column, err := f.idColumn(ids)
	if err != nil {
		return nil, nil, fmt.Errorf("line %d: %w", f.header.line, err)
	}
	responses := f.latest(column, ids, warn)
	var labels []label
	var strangers []string
	for _, r := range responses {
		id := r.cell(column)
		if author := ids.find(id); author == nil || len(author.Programs) == 0 {
			strangers = append(strangers, fmt.Sprintf("%q on line %d", id, r.line))
		} else if scores, err := r.scores(targets); err != nil {
			warn(fmt.Errorf("line %d: %q is left out, having %w", r.line, id, err))
		} else {
			labels = append(labels, label{author.ID, r.line, scores})
		}
	}
	if strangers != nil {
		warn(fmt.Errorf("left out the responses whose %q is no author with Java code: %s", f.header.cell(column), strings.TrimSpace(describe("", strangers))))
	}
	return labels, &eval.Questionnaire{
		Name: "IPIP-50", Respondents: len(responses), Authors: len(labels), DetectableCorrelation: eval.DetectableCorrelation(len(labels)),
		Scales: model.NewPerTarget(targets, func(t int) eval.Scale {
			answers := make([][]float64, len(responses))
			for i, r := range responses {
				answers[i] = r.keyed[t]
			}
			return eval.NewScale(answers)
		}),
	}, nil
}
