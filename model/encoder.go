package model

import "github.com/traitlens/traitlens/model/cohort"

// Encoder turns a sample into a Row. Its columns are Ranks, then Style, then Measures, then each vocabulary's terms.
type Encoder struct {
	Ranks        []Rank        `json:"ranks,omitempty"`
	Style        []NormalScore `json:"style,omitempty"` // in place of Ranks, in a model from format 1
	Measures     []Measure     `json:"measures,omitempty"`
	Vocabularies []*Vocabulary `json:"vocabularies,omitempty"`
}

// Rank maps a feature's input to its place in a cohort.
type Rank struct {
	Feature string `json:"feature"`
	// PriorLines is the amount of code whose rank counts half, so that a short file says little.
	PriorLines float64 `json:"prior_lines"`
}

// unitVariance scales a value that is spread evenly from -1 to 1. It is the square root of 3.
const unitVariance = 1.7320508075688772

// Of is the share of the peers below an input less the share above it, scaled. It averages 0 over the peers.
func (r *Rank) Of(input float64, peers cohort.Quantiles, codeLines int) float64 {
	fromMiddle := (float64(peers.Percentile(input)) - 50) / 50
	return unitVariance * fromMiddle * float64(codeLines) / (float64(codeLines) + r.PriorLines)
}

// Measure standardises a feature's plain value.
type Measure struct {
	Feature   string  `json:"feature"`
	Mean      float64 `json:"mean"`
	Deviation float64 `json:"deviation"`
}

// Width is the number of columns.
func (e *Encoder) Width() int {
	width := len(e.Ranks) + len(e.Style) + len(e.Measures)
	for _, v := range e.Vocabularies {
		width += len(v.Terms)
	}
	return width
}

// Name gives a column's feature id, or its n-gram.
func (e *Encoder) Name(column int) (name string, nGram bool) {
	if column < len(e.Ranks) {
		return e.Ranks[column].Feature, false
	}
	column -= len(e.Ranks)
	if column < len(e.Style) {
		return e.Style[column].Feature, false
	}
	column -= len(e.Style)
	if column < len(e.Measures) {
		return e.Measures[column].Feature, false
	}
	column -= len(e.Measures)
	v := 0
	for ; column >= len(e.Vocabularies[v].Terms); v++ {
		column -= len(e.Vocabularies[v].Terms)
	}
	return e.Vocabularies[v].Terms[column], true
}

// Encode gives a sample's row, with its ranks in a cohort.
func (e *Encoder) Encode(s Sample, c *cohort.Cohort, replaceConstructs bool) Row {
	counts := make([]Row, len(e.Vocabularies))
	for i, v := range e.Vocabularies {
		counts[i] = v.count(s, replaceConstructs)
	}
	return e.EncodeCounted(s, c, counts)
}

// EncodeCounted is Encode for a sample whose terms are counted already, in a row for each vocabulary.
func (e *Encoder) EncodeCounted(s Sample, c *cohort.Cohort, counts []Row) Row {
	size := len(e.Ranks) + len(e.Style) + len(e.Measures)
	for _, counted := range counts {
		size += len(counted.Index)
	}
	row := Row{Index: make([]int32, 0, size), Value: make([]float64, 0, size)}
	column, codeLines := 0, s.CodeLines()
	for i := range e.Ranks {
		input, known := s.Input(e.Ranks[i].Feature)
		if peers, _ := c.Peers(e.Ranks[i].Feature, len(s.Programs), codeLines); known && peers != nil {
			row.Add(column, e.Ranks[i].Of(input, peers, codeLines))
		} else {
			row.Missing = append(row.Missing, int32(column))
		}
		column++
	}
	for i := range e.Style {
		if input, codeLines := s.averageFile(e.Style[i].Feature); codeLines > 0 {
			row.Add(column, e.Style[i].Of(input, codeLines))
		} else {
			row.Missing = append(row.Missing, int32(column))
		}
		column++
	}
	for _, m := range e.Measures {
		if value, known := s.Value(m.Feature); known {
			row.Add(column, (value-m.Mean)/m.Deviation)
		} else {
			row.Missing = append(row.Missing, int32(column))
		}
		column++
	}
	for i, v := range e.Vocabularies {
		v.weigh(&row, column, counts[i])
		column += len(v.Terms)
	}
	return row
}
