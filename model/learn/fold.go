package learn

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/traitlens/traitlens/model"
)

// MaxRows is the most rows that are trained on. The dual solvers hold a few square matrices of that size.
const MaxRows = 8000

// Fold is a recipe's encoder, fitted on some of a corpus's samples, and their rows. It has seen no labels.
// It is not safe for concurrent use.
type Fold struct {
	corpus  *Corpus
	recipe  model.Recipe
	encoder model.Encoder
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
	priorLines := medianFileLines(samples)
	for _, id := range recipe.Style {
		f.encoder.Style = append(f.encoder.Style, fitNormalScore(id, samples, priorLines))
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
	f.design = NewDesign(rows, f.encoder.Width(), authors)
	return f, nil
}

func (f *Fold) encode(i instance) model.Row {
	for v, terms := range f.terms {
		f.counts[v] = terms.count(i, f.counts[v])
	}
	return f.encoder.EncodeCounted(f.corpus.sample(i), f.counts)
}

// Probe is code to predict, encoded by a fold.
type Probe []query

// AllCode encodes a sample of the corpus.
func (f *Fold) AllCode(sample int) Probe {
	var probe Probe
	for _, i := range f.corpus.instances(f.recipe.Approach, sample) {
		probe = append(probe, f.design.query(f.encode(i)))
	}
	return probe
}

// Files encodes each program of a sample that is long enough for an estimate of its own.
func (f *Fold) Files(sample int) []Probe {
	var probes []Probe
	for p, program := range f.corpus.Samples[sample].Programs {
		if program.CodeLines >= model.MinCodeLines {
			probes = append(probes, Probe{f.design.query(f.encode(instance{sample, p}))})
		}
	}
	return probes
}

// Fitted is a fold with a learner fitted to labels.
type Fitted struct {
	fold      *Fold
	predictor model.Predictor
	classes   model.Classes
}

// Fit fits the learner. labels has an entry for each sample of the corpus; only the fold's own are read.
func (f *Fold) Fit(labels []model.Scores, random *rand.Rand) *Fitted {
	return f.fitOn(f.design, labels, random)
}

func (f *Fold) fitOn(x *Design, labels []model.Scores, random *rand.Rand) *Fitted {
	fitted, targets := &Fitted{fold: f}, traitTargets(x, labels)
	if f.recipe.Classes {
		fitted.classes, targets = oneAgainstTheRest(targets)
	}
	fit := LearnerByName(f.recipe.Learner).Fit
	if f.recipe.GridSearch {
		fit = searchForest
	}
	fitted.predictor = fit(x, targets, random)
	return fitted
}

func traitTargets(x *Design, labels []model.Scores) [][]float64 {
	targets := make([][]float64, len(model.Traits))
	for t := range targets {
		for _, author := range x.authors {
			targets[t] = append(targets[t], labels[author][t])
		}
	}
	return targets
}

// oneAgainstTheRest makes a target of 0 and 1 for each score that occurs in each trait.
func oneAgainstTheRest(traits [][]float64) (classes model.Classes, targets [][]float64) {
	for t, scores := range traits {
		classes.Scores[t] = slices.Compact(slices.Sorted(slices.Values(scores)))
		for _, class := range classes.Scores[t] {
			target := make([]float64, len(scores))
			for i, score := range scores {
				if score == class {
					target[i] = 1
				}
			}
			targets = append(targets, target)
		}
	}
	return classes, targets
}

// Predict gives what the saved model would.
func (f *Fitted) Predict(probe Probe) (scores model.Scores) {
	for _, q := range probe {
		for t, score := range f.classes.Decide(f.fold.design.predict(&f.predictor, q)) {
			scores[t] += score / float64(len(probe))
		}
	}
	return scores
}

// Model gives the parts of a model that predict. Its margin, skill and cohort are left to the caller.
func (f *Fitted) Model() *model.Model {
	m := &model.Model{Format: model.Format, Recipe: f.fold.recipe, Encoder: f.fold.encoder, Predictor: f.predictor, Classes: f.classes}
	// With dozens of classes, the training rows are far smaller than a weight for each class and n-gram.
	if !m.Recipe.Classes {
		m.Predictor = f.fold.design.withoutKernel(f.predictor)
	}
	return m
}
