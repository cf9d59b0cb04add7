package eval

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/traitlens/traitlens/model/internal/modeltest"
	"github.com/traitlens/traitlens/model/learn"
)

func TestReadabilityAgreesWithSciPy(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	inputs := []learn.SignedInput{{ID: "size", Sign: -1}, {ID: "like size", Sign: -1}, {ID: "contrary", Sign: -1}, {ID: "helpful", Sign: 1}}
	var sets []learn.RatedSet
	for offset, snippets := range []int{20, 35, 60} {
		set := learn.RatedSet{Inputs: make([][]float64, len(inputs))}
		for range snippets {
			size := float64(offset) + random.NormFloat64()
			row := []float64{size, 3*size + random.NormFloat64(), random.NormFloat64(), random.Float64()}
			for i, value := range row {
				set.Inputs[i] = append(set.Inputs[i], value)
			}
			rating := float64(2*offset) - size + row[2] + 2*row[3] + random.NormFloat64()
			// Rounding makes ties.
			set.Ratings, set.Posnett, set.Volume = append(set.Ratings, math.Round(rating)), append(set.Posnett, row[3]), append(set.Volume, math.Round(size))
		}
		sets = append(sets, set)
	}
	var want struct{ Weights, Skill []float64 }
	modeltest.Python(t, "testdata/readability.py", map[string]any{"Inputs": inputs, "Sets": sets}, &want)

	var weights, skill []float64
	m := TrainReadability(inputs, sets)
	for _, term := range m.Terms {
		weights = append(weights, term.Weight)
	}
	for _, set := range m.Skill {
		skill = append(skill, set.Model, set.Posnett, set.Volume)
	}
	modeltest.Near(t, "the weights", 1e-5, weights, want.Weights)
	modeltest.Near(t, "the correlations", 1e-5, skill, want.Skill)
}
