package learn

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
)

// MaxRows is the most rows that are trained on. The dual solvers hold a few square matrices of that size.
const MaxRows = 8000

// Fold is a recipe's encoder, fitted on some of a corpus's samples, and their rows. It has seen no labels.
// It is not safe for concurrent use.
type Fold struct {
	corpus  *Corpus
	recipe  model.Recipe
	encoder model.Encoder
	cohort  *cohort.Cohort // of the samples that it was fitted on, if the recipe has ranks
	terms   []fittedTerms
	counts  []model.Row // scratch space, one for each of terms
	design  *Design     // its authors are the corpus's samples
}

// Fold fits everything but the learner on the samples in train. The recipe has passed Check.
func (c *Corpus) Fold(recipe model.Recipe, train []int) (*Fold, error) {
	var instances []instance
	for _, sample := range train {
		instances = append(instances, c.instances(recipe.Approach, sample)...)
	}
	if len(instances) > MaxRows {
		return nil, fmt.Errorf("%s would train on %d rows, and the limit is %d: use fewer programs, or one row for each author",
			recipe.Name, len(instances), MaxRows)
	}
	samples, authors := make([]model.Sample, len(instances)), make([]int, len(instances))
	for i, instance := range instances {
		samples[i], authors[i] = c.sample(instance), instance.sample
	}
	f := &Fold{corpus: c, recipe: recipe, counts: make([]model.Row, len(recipe.Vectorizers))}
	if len(recipe.Style) > 0 {
		f.cohort = c.cohortOf(train)
	}
	for _, id := range recipe.Style {
		f.encoder.Ranks = append(f.encoder.Ranks, model.Rank{Feature: id, PriorLines: float64(f.cohort.MedianFileLines)})
	}
	for _, id := range recipe.Measures {
		f.encoder.Measures = append(f.encoder.Measures, fitMeasure(id, samples))
	}
	for _, name := range recipe.Vectorizers {
		terms := c.counts(countsKey{name, recipe.ReplaceConstructs}).fit(instances)
		f.terms, f.encoder.Vocabularies = append(f.terms, terms), append(f.encoder.Vocabularies, terms.vocabulary)
	}
	rows := make([]model.Row, len(instances))
	for i, instance := range instances {
		rows[i] = f.encode(instance)
	}
	if recipe.Approach == model.AuthorBased {
		centreRanks(rows, len(f.encoder.Ranks))
	}
	f.design = NewDesign(rows, f.encoder.Width(), authors)
	return f, nil
}

func (f *Fold) encode(i instance) model.Row {
	for v, terms := range f.terms {
		f.counts[v] = terms.count(i, f.counts[v])
	}
	return f.encoder.EncodeCounted(f.corpus.sample(i), f.cohort, f.counts)
}

// Encoded is the rows of code to predict, in the columns of one fold.
type Encoded []query

// AllCode encodes a sample of the corpus.
func (f *Fold) AllCode(sample int) Encoded {
	var code Encoded
	for _, i := range f.corpus.instances(f.recipe.Approach, sample) {
		code = append(code, f.design.query(f.encode(i)))
	}
	return code
}

// Files encodes each program of a sample that is long enough for an estimate of its own.
func (f *Fold) Files(sample int) []Encoded {
	var files []Encoded
	for p, program := range f.corpus.Samples[sample].Programs {
		if program.CodeLines >= cohort.MinCodeLines {
			files = append(files, Encoded{f.design.query(f.encode(instance{sample, p}))})
		}
	}
	return files
}

// Fitted is a fold with a learner fitted to labels.
type Fitted struct {
	fold      *Fold
	predictor model.Predictor
	targets   []model.Target
}

// Fit fits the learner. labels has a row for each sample of the corpus; only the fold's own are read.
func (f *Fold) Fit(labels Labels, random *rand.Rand) *Fitted {
	return f.fitOn(f.design, labels, random)
}

func (f *Fold) fitOn(x *Design, labels Labels, random *rand.Rand) *Fitted {
	fitted := &Fitted{fold: f, targets: make([]model.Target, len(labels.Targets))}
	var outputs [][]float64
	for t, scores := range labels.Pick(x.authors).columns() {
		fitted.targets[t].ID = labels.Targets[t]
		if f.recipe.Classes {
			fitted.targets[t].Classes = slices.Compact(slices.Sorted(slices.Values(scores)))
			outputs = append(outputs, oneVsRest(scores, fitted.targets[t].Classes)...)
		} else {
			outputs = append(outputs, scores)
		}
	}
	fit := LearnerByName(f.recipe.Learner).Fit
	if f.recipe.GridSearch {
		fit = searchForest
	}
	fitted.predictor = fit(x, outputs, random)
	return fitted
}

// oneVsRest makes an output for each class: 1 where the score is that class, and else 0.
func oneVsRest(scores, classes []float64) [][]float64 {
	outputs := make([][]float64, len(classes))
	for c, class := range classes {
		outputs[c] = make([]float64, len(scores))
		for i, score := range scores {
			if score == class {
				outputs[c][i] = 1
			}
		}
	}
	return outputs
}

// Predict gives each target's score, as the saved model would.
func (f *Fitted) Predict(code Encoded) []float64 {
	scores := make([]float64, len(f.targets))
	for _, q := range code {
		for t, score := range model.Decide(f.targets, f.fold.design.predict(&f.predictor, q)) {
			scores[t] += score / float64(len(code))
		}
	}
	return scores
}

// Model gives the parts of a model that predict. The averages, margins, scale, skill and whole cohort are left to the caller.
func (f *Fitted) Model() *model.Model {
	m := &model.Model{Format: model.Format, Recipe: f.fold.recipe, Targets: f.targets, Encoder: f.fold.encoder, Predictor: f.predictor, Cohort: f.fold.cohort}
	// With dozens of classes, the training rows are far smaller than a weight for each class and n-gram.
	if !m.Recipe.Classes {
		m.Predictor = f.fold.design.withoutKernel(f.predictor)
	}
	return m
}
