package model

import (
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/traitlens/traitlens/model/cohort"
)

// format1 is a model file of format 1. It has no list of targets: it always predicts the same five,
// and keeps each one's margin, classes and average in three places.
type format1 struct {
	Model
	Margin  ByAmount[map[string]float64] `json:"margin"`
	Classes struct {
		Scores map[string][]float64 `json:"scores"`
	} `json:"classes"`
	Cohort struct {
		cohort.Cohort
		Average map[string]float64 `json:"average"`
		Scale   [2]float64         `json:"scale"`
	} `json:"cohort"`
}

func (f *format1) upgrade() (*Model, error) {
	m := f.Model
	m.Format, m.Cohort, m.Scale, m.Targets = Format, &f.Cohort.Cohort, f.Cohort.Scale, nil
	// Its authors were measured by their average file. That compares with a project's own counts and shares,
	// but not with its means, percentiles, maxima and copies. Its ids are fixed, so their last words tell which.
	maps.DeleteFunc(m.Cohort.AmongAuthors, func(id string, _ cohort.Quantiles) bool {
		return slices.Contains([]string{"mean", "p80", "max", "duplication", "breadth"}, id[strings.LastIndexByte(id, '-')+1:])
	})
	for _, id := range []string{"openness", "conscientiousness", "extroversion", "agreeableness", "neuroticism"} {
		average, ok := f.Cohort.Average[id]
		if !ok {
			return nil, fmt.Errorf("the trait %s is missing", id)
		}
		margin := ByAmount[float64]{f.Margin.AllCode[id], f.Margin.OneFile[id]}
		m.Targets = append(m.Targets, Target{ID: id, Average: average, Margin: margin, Classes: f.Classes.Scores[id]})
	}
	return &m, nil
}

// NormalScore is how a model of format 1 reads a feature: where the input of the average file stands among the
// training authors, in standard deviations.
type NormalScore struct {
	Feature string `json:"feature"`
	// An input is first shrunk toward Median, which weighs as much as PriorLines code lines, so a short file says little.
	Median     float64 `json:"median"`
	PriorLines float64 `json:"prior_lines"`
	// The score is interpolated linearly between these points, and is constant beyond them.
	Inputs []float64 `json:"inputs"`
	Scores []float64 `json:"scores"`
}

// Of gives the normal score of an input that was measured on so many code lines.
func (n *NormalScore) Of(input float64, codeLines int) float64 {
	x := n.Median + (input-n.Median)*float64(codeLines)/(float64(codeLines)+n.PriorLines)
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

// averageFile is the mean of an input over the programs that have it, weighted by their code lines,
// and the sum of those lines. With 0 lines the input is missing.
func (s Sample) averageFile(id string) (input float64, codeLines int) {
	for i := range s.Programs {
		p := &s.Programs[i]
		if value, known := p.Inputs[id]; known && p.CodeLines > 0 {
			// A running mean is exact where all files agree, which keeps ties tied.
			codeLines += p.CodeLines
			input += float64((value - input) * (float64(p.CodeLines) / float64(codeLines)))
		}
	}
	return input, codeLines
}
