package model

import "sort"

// Encoder turns a sample into a Row. Its columns are Style, then Measures, then each vocabulary's terms.
type Encoder struct {
	Style        []NormalScore `json:"style,omitempty"`
	Measures     []Measure     `json:"measures,omitempty"`
	Vocabularies []*Vocabulary `json:"vocabularies,omitempty"`
}

// NormalScore maps an input to where it stands among the training authors, in standard deviations.
type NormalScore struct {
	Feature string `json:"feature"`
	// An input is first shrunk toward Median, which weighs as much as PriorLines code lines, so a short file says little.
	Median     float64 `json:"median"`
	PriorLines float64 `json:"prior_lines"`
	// The score is interpolated linearly between these points, and is constant beyond them.
	Inputs []float64 `json:"inputs"`
	Scores []float64 `json:"scores"`
}

// Shrink draws an input that was measured on so many code lines toward the median.
func (n *NormalScore) Shrink(input float64, codeLines int) float64 {
	return n.Median + (input-n.Median)*float64(codeLines)/(float64(codeLines)+n.PriorLines)
}

// Of gives an input's normal score.
func (n *NormalScore) Of(input float64, codeLines int) float64 {
	x := n.Shrink(input, codeLines)
	i := sort.SearchFloat64s(n.Inputs, x)
	switch i {
	case 0:
		return n.Scores[0]
	case len(n.Inputs):
		return n.Scores[i-1]
	}
	along := (x - n.Inputs[i-1]) / (n.Inputs[i] - n.Inputs[i-1])
	return n.Scores[i-1] + float64(along*(n.Scores[i]-n.Scores[i-1]))
}

// Measure standardises a feature's plain value.
type Measure struct {
	Feature   string  `json:"feature"`
	Mean      float64 `json:"mean"`
	Deviation float64 `json:"deviation"`
}

// Width is the number of columns.
func (e *Encoder) Width() int {
	width := len(e.Style) + len(e.Measures)
	for _, v := range e.Vocabularies {
		width += len(v.Terms)
	}
	return width
}

// Name gives a column's feature id, or its n-gram.
func (e *Encoder) Name(column int) (name string, nGram bool) {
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

// Encode gives a sample's row.
func (e *Encoder) Encode(s Sample, replaceConstructs bool) Row {
	counts := make([]Row, len(e.Vocabularies))
	for i, v := range e.Vocabularies {
		counts[i] = v.count(s, replaceConstructs)
	}
	return e.EncodeCounted(s, counts)
}

// EncodeCounted is Encode for a sample whose terms are counted already, in a row for each vocabulary.
func (e *Encoder) EncodeCounted(s Sample, counts []Row) Row {
	size := len(e.Style) + len(e.Measures)
	for _, c := range counts {
		size += len(c.Index)
	}
	row := Row{Index: make([]int32, 0, size), Value: make([]float64, 0, size)}
	column := 0
	for i := range e.Style {
		if input, codeLines := s.Input(e.Style[i].Feature); codeLines > 0 {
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
