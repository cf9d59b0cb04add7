package model

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/traitlens/traitlens/model/internal/jsonfile"
)

// ReadabilityTarget names how easy people find a method to read: as a target, and as a distribution of a cohort.
const ReadabilityTarget = "readability"

// HowToUseReadability says what to do with a trained readability model.
const HowToUseReadability = "Every cohort holds the scores of the readability model that is built in, so to rank with another, " +
	"name its corpus in model/file.go of traitlens's source, run go generate ./model/..., and build"

// Readability is the model of how easy a method is to read. A score is Baseline plus a contribution for each term.
// It is on the raters' scale, but only its rank carries over from one group of raters to another.
type Readability struct {
	Format   int     `json:"format"`
	Target   string  `json:"target"`
	Baseline float64 `json:"baseline"` // the mean rating
	Terms    []Term  `json:"terms"`    // one for each input, in their order
	// Skill is empty for a model that was trained on one set, as none could be held out.
	Skill []HeldOut `json:"skill"`
}

// Term is one input's part in an additive model.
type Term struct {
	Input  string  `json:"input"`
	Mean   float64 `json:"mean"` // in training
	Weight float64 `json:"weight"`
}

// Contribution is how far a value of the input moves a score from the baseline.
func (t Term) Contribution(value float64) float64 { return float64(t.Weight * (value - t.Mean)) }

// Score is higher for code that is easier to read. input gives the value for the term at an index.
func (m *Readability) Score(input func(term int) float64) float64 {
	score := m.Baseline
	for i := range m.Terms {
		score += m.Terms[i].Contribution(input(i))
	}
	return score
}

// HeldOut is how well a set of rated snippets was ranked by a model that was trained on the other sets, and by
// two formulas that need no training. Each figure is Spearman's correlation with the mean ratings.
type HeldOut struct {
	Set      string  `json:"set"`
	Snippets int     `json:"snippets"`
	Model    float64 `json:"model"`
	Posnett  float64 `json:"posnett"`
	Volume   float64 `json:"volume"`
}

// MeanSkill weighs the sets alike.
func (m *Readability) MeanSkill() HeldOut {
	mean, sets := HeldOut{Set: "mean"}, float64(len(m.Skill))
	for _, set := range m.Skill {
		mean.Snippets += set.Snippets
		mean.Model += set.Model / sets
		mean.Posnett += set.Posnett / sets
		mean.Volume += set.Volume / sets
	}
	return mean
}

// Marshal gives the model's file.
func (m *Readability) Marshal() ([]byte, error) {
	compact, err := json.Marshal(m)
	return jsonfile.Indent(compact), err
}

func isReadability(file []byte) bool { return jsonfile.Decode(file, new(Readability)) == nil }

//go:embed readability.json
var embeddedReadability []byte

// DefaultReadability is the embedded model. It is parsed on first use.
var DefaultReadability = sync.OnceValue(func() *Readability {
	m := new(Readability)
	if err := json.Unmarshal(embeddedReadability, m); err != nil {
		panic(fmt.Sprintf("the embedded readability model is damaged: %v", err))
	}
	return m
})
