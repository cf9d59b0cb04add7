// Package eval measures how well recipes predict authors that they have not seen, and trains models that carry
// that measure.
package eval

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/learn"
)

// MinAuthors is the fewest authors that leave enough in each fold to fit a model and its range.
const MinAuthors = 10

// Split says what is dealt to folds.
type Split string

// Only a split by author tests on people that the model has not seen.
const (
	ByAuthor Split = "author"
	ByFile   Split = "file"
)

// Data is a sample and the true scores of each author, in the order of their ids.
type Data struct {
	Samples []model.Sample
	Labels  learn.Labels
	// Questionnaire is set where the labels were scored from its answers.
	Questionnaire *Questionnaire
}

// Options say how to cross-validate. The same options give the same figures on any number of cores.
type Options struct {
	Folds, Repeats int
	Split          Split
	Seed           uint64
	// ShuffleLabels gives each author the scores of another, so that there is nothing to find.
	ShuffleLabels bool
	// Permutations is how often the whole cross-validation is repeated on shuffled labels, for a p-value.
	Permutations int
	// Importances is how many of each target's most important features are reported.
	Importances int
	// OneFile also measures estimates from single files. The samples then need their code lines.
	OneFile bool
	// Progress, if set, is called from any goroutine after each of Steps steps.
	Progress func()
}

// Steps is the number of steps in cross-validating one recipe with so many ablations.
func (o Options) Steps(ablations int) int {
	return o.Folds * o.Repeats * (1 + o.Permutations + ablations)
}

func (o Options) step() {
	if o.Progress != nil {
		o.Progress()
	}
}

// Each purpose has its own stream of random numbers, so that no option changes the figures of another.
const (
	shuffling = iota
	dealing
	permuting
	fitting
	resampling
	training
)

func (o Options) random(purpose, n int) *rand.Rand {
	// PCG streams with neighbouring seeds start alike, so a first one mixes the seed.
	mixer := rand.NewPCG(o.Seed, uint64(purpose)<<32|uint64(n))
	return rand.New(rand.NewPCG(mixer.Uint64(), mixer.Uint64()))
}

// Result is one recipe's cross-validation.
type Result struct {
	Recipe   string `json:"recipe"`
	Split    Split  `json:"split"`
	Authors  int    `json:"authors"`
	Programs int    `json:"programs"`
	model.Accuracy
	// FoldRMSE is each target's RMSE within a fold, averaged over the folds. Recipes are ranked by it.
	FoldRMSE    model.PerTarget[float64]      `json:"fold_rmse"`
	OneFile     *model.Accuracy               `json:"one_file,omitempty"`
	Permutation *Permutation                  `json:"permutation,omitempty"`
	Importances model.PerTarget[[]Importance] `json:"importances,omitempty"`
	Ablations   []Ablation                    `json:"ablations,omitempty"`
}

// Ablation is how a recipe does without one of its parts.
type Ablation struct {
	Without string `json:"without"`
	model.Accuracy
}

// CrossValidate measures a recipe on all cores, and each of its ablations on the same folds.
func CrossValidate(ctx context.Context, data Data, recipe model.Recipe, options Options, ablations ...model.Recipe) (Result, error) {
	e, err := newExperiment(data, options)
	if err != nil {
		return Result{}, err
	}
	result, err := e.run(ctx, recipe)
	if err != nil {
		return Result{}, err
	}
	e.labels, e.options.Importances, e.options.OneFile = e.labels[:1], 0, false
	for _, ablation := range ablations {
		without, err := e.run(ctx, ablation)
		if err != nil {
			return Result{}, err
		}
		result.Ablations = append(result.Ablations, Ablation{ablation.Name, without.Accuracy})
	}
	return result, nil
}

// experiment is data, dealt to folds. Recipes that run in one experiment share their counts of n-grams.
type experiment struct {
	options Options
	corpus  *learn.Corpus // has a sample for each unit: an author, or in a split by file a program
	authors []int         // of each unit
	// labels are by unit: first the true ones, then each permutation.
	labels []learn.Labels
	folds  [][]int // for each repeat, each unit's fold
	data   Data
}

func newExperiment(data Data, options Options) (*experiment, error) {
	e := &experiment{options: options, corpus: &learn.Corpus{}, data: data}
	for author, sample := range data.Samples {
		units := []model.Sample{sample}
		if options.Split == ByFile {
			units = model.Recipe{Approach: model.CodeBased}.Instances(sample)
		}
		e.corpus.Samples = append(e.corpus.Samples, units...)
		e.authors = append(e.authors, slices.Repeat([]int{author}, len(units))...)
	}
	switch {
	case len(data.Samples) < MinAuthors:
		return nil, fmt.Errorf("too few authors: there are %d, and it takes at least %d", len(data.Samples), MinAuthors)
	case options.Folds < 2 || options.Folds > len(e.authors):
		return nil, fmt.Errorf("%d folds cannot be made of %d %ss: choose from 2 to %[2]d", options.Folds, len(e.authors), options.Split)
	}
	if err := data.Labels.Check(len(data.Samples)); err != nil {
		return nil, err
	}
	labels := data.Labels.Scores
	if options.ShuffleLabels {
		labels = shuffled(labels, options.random(shuffling, 0))
	}
	e.addLabels(labels)
	for p := range options.Permutations {
		e.addLabels(shuffled(labels, options.random(permuting, p)))
	}
	inTurn := make([]int, len(e.authors))
	for unit := range inTurn {
		inTurn[unit] = unit % options.Folds
	}
	e.folds = [][]int{inTurn}
	for repeat := 1; repeat < options.Repeats; repeat++ {
		e.folds = append(e.folds, shuffled(inTurn, options.random(dealing, repeat)))
	}
	return e, nil
}

func (e *experiment) addLabels(byAuthor [][]float64) {
	e.labels = append(e.labels, learn.Labels{Targets: e.data.Labels.Targets, Scores: byAuthor}.Pick(e.authors))
}

func shuffled[T any](items []T, random *rand.Rand) []T {
	items = slices.Clone(items)
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func (e *experiment) run(ctx context.Context, recipe model.Recipe) (Result, error) {
	o, targets := e.options, e.data.Labels.Targets
	folds := make([]foldResult, o.Repeats*o.Folds)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for job := range folds {
		group.Go(func() error { return e.runFold(ctx, recipe, job, &folds[job]) })
	}
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	result := Result{Recipe: recipe.Name, Split: o.Split, Authors: len(e.data.Samples)}
	for _, sample := range e.data.Samples {
		result.Programs += len(sample.Programs)
	}
	allCode, oneFile := newTotals(result.Authors, len(targets)), newTotals(result.Authors, len(targets))
	for _, fold := range folds {
		for author := range allCode {
			allCode[author].merge(fold.byAuthor.AllCode[author])
			oneFile[author].merge(fold.byAuthor.OneFile[author])
		}
	}
	result.FoldRMSE = model.NewPerTarget(targets, func(t int) (mean float64) {
		for _, fold := range folds {
			mean += fold.byLabels[0][t].rmse() / float64(len(folds))
		}
		return mean
	})
	result.Accuracy = *accuracy(targets, allCode, o.random(resampling, 0))
	result.OneFile = accuracy(targets, oneFile, o.random(resampling, 1))
	result.Permutation = permutationTest(targets, folds)
	result.Importances = meanImportances(targets, folds, o.Importances)
	return result, nil
}
