package dataset

import (
	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style/methods"
	"github.com/traitlens/traitlens/model"
)

// Readability is the embedded model's score for a method with a body. Cohorts and every profile come this way.
func Readability(method *analysis.Declaration) float64 {
	return model.DefaultReadability().Score(func(term int) float64 { return float64(method.Readability[term].Value) })
}

// MeanReadability is the mean over the methods of some files; without a method it is not known.
// Each weighs as its tokens, and not as its lines, so that padding an easy method earns nothing.
func MeanReadability(files []measure.ProjectFile) (score float64, known bool) {
	tokens := 0
	for _, file := range files {
		own := weightedScores.Of(file.Digest)
		for _, weighted := range own.scores {
			score += weighted
		}
		tokens += own.tokens
	}
	return score / float64(max(tokens, 1)), tokens > 0
}

// methodScores holds each method's score times its tokens. A sum for each file would round otherwise.
type methodScores struct {
	scores []float64
	tokens int
}

var weightedScores = &measure.PerFile[methodScores]{Compute: func(file *measure.Digest) (own methodScores) {
	for method := range methods.All(file) {
		own.scores = append(own.scores, float64(method.Tokens)*Readability(method.Declaration))
		own.tokens += method.Tokens
	}
	return own
}}

// ForSumming gives the least of a file's summary from which a project's values and readability follow.
func ForSumming(file *analysis.Result) *analysis.Summary {
	if file.Skipped != nil {
		return file.Summary
	}
	weightedScores.Of(file.Digest) // which stay with it
	return file.ForSumming()
}

func addReadability(inputs map[string]float64, files []measure.ProjectFile) {
	if score, known := MeanReadability(files); known {
		inputs[model.ReadabilityTarget] = score
	}
}
