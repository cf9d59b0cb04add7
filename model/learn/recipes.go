package learn

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/model"
)

// Feature is what recipes need to know of a measured feature.
type Feature struct {
	ID      string
	Set     string // one of FeatureSets
	Label   string // its name in its paper, if it has one
	PerFile bool   // it has meaning for a single file
}

// The sets that features belong to, after where they come from.
const (
	BielSet    = "biel"
	GimenezSet = "gimenez"
	OurSet     = "ours"
)

// FeatureSets lists the sets.
var FeatureSets = []string{BielSet, GimenezSet, OurSet}

// StyleSet names the default recipe's inputs, which enter as normal scores.
const StyleSet = "style"

// DefaultRecipe is the name of the embedded model's recipe.
const DefaultRecipe = "default"

// unfitForOneFile lists the features whose normal scores do not average near 0 over single files,
// so that they would move every student's estimate the same way. No labels went into this choice.
var unfitForOneFile = []string{"chain-depth-max"}

// Catalog lists the features that are measured.
type Catalog []Feature

func (c Catalog) where(keep func(Feature) bool) (ids []string) {
	for _, f := range c {
		if keep(f) {
			ids = append(ids, f.ID)
		}
	}
	return ids
}

// Named gives the features that have one of the names as their id, their label or their set.
func (c Catalog) Named(names ...string) []string {
	return c.where(func(f Feature) bool {
		return slices.ContainsFunc(names, func(name string) bool { return name != "" && (name == f.ID || name == f.Label || name == f.Set) })
	})
}

// Style gives the features of StyleSet.
func (c Catalog) Style() []string {
	return c.where(func(f Feature) bool { return f.PerFile && !slices.Contains(unfitForOneFile, f.ID) })
}

// Recipes lists the named recipes: ours, the task's two baselines, and those of the two papers.
func (c Catalog) Recipes() []model.Recipe {
	const author, code = model.AuthorBased, model.CodeBased
	biel, trigrams := c.Named(BielSet), []string{"char-trigrams", "token-trigrams"}
	upTo4, upTo6 := []string{"sublinear-1:4"}, []string{"sublinear-1:6"}
	return []model.Recipe{
		{Name: DefaultRecipe, Approach: author, Style: c.Style(), Learner: bayesianRidge},
		{Name: "mean", Approach: author, Learner: "ridge"},
		{Name: "bow", Approach: author, Vectorizers: []string{"word-trigrams"}, Learner: "ridge"},
		{Name: "biel-handcrafted", Approach: author, Measures: biel, Learner: forest, GridSearch: true},
		{Name: "biel-ngrams", Approach: author, Vectorizers: trigrams, Learner: forest, GridSearch: true},
		{Name: "biel-joint", Approach: author, Measures: biel, Vectorizers: trigrams, Learner: forest, GridSearch: true},
		{Name: "prhlt-1", Approach: code, Vectorizers: upTo4, Learner: "ridge"},
		{Name: "prhlt-2", Approach: code, Vectorizers: upTo6, Learner: "ridge"},
		{Name: "prhlt-3", Approach: author, Measures: c.Named("hf1", "hf4", "hf8", "hf9", "hf10"), Vectorizers: upTo4, Learner: "ridge"},
		{Name: "prhlt-4", Approach: code, Vectorizers: upTo4, Learner: "logistic", Classes: true},
		{Name: "prhlt-5", Approach: code, Vectorizers: upTo6, Learner: "logistic", Classes: true},
	}
}

// Recipe finds a named recipe. Its error lists them.
func (c Catalog) Recipe(name string) (model.Recipe, error) {
	recipes := c.Recipes()
	if i := slices.IndexFunc(recipes, func(r model.Recipe) bool { return r.Name == name }); i >= 0 {
		return recipes[i], nil
	}
	return model.Recipe{}, unknown("recipe", name, c.RecipeNames())
}

// RecipeNames lists the named recipes.
func (c Catalog) RecipeNames() []string {
	return namesOf(c.Recipes(), func(r model.Recipe) string { return r.Name })
}

// LearnerNames lists the learners.
func LearnerNames() []string { return namesOf(Learners, func(l Learner) string { return l.Name }) }

// VectorizerNames lists the vectorizers.
func VectorizerNames() []string {
	return namesOf(model.Vectorizers, func(v model.Vectorizer) string { return v.Name })
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

func unknown(kind, name string, known []string) error {
	return fmt.Errorf("there is no %s %q: choose from %s", kind, name, strings.Join(known, ", "))
}

// Check says why a recipe cannot be trained, or gives nil.
func Check(r model.Recipe) error {
	for _, name := range r.Vectorizers {
		if model.VectorizerByName(name) == nil {
			return unknown("vectorizer", name, VectorizerNames())
		}
	}
	switch learner := LearnerByName(r.Learner); {
	case r.Approach != model.AuthorBased && r.Approach != model.CodeBased:
		return unknown("approach", string(r.Approach), []string{string(model.AuthorBased), string(model.CodeBased)})
	case learner == nil:
		return unknown("learner", r.Learner, LearnerNames())
	case learner.OnlyClasses && !r.Classes:
		return fmt.Errorf("the learner %s needs scores as classes", r.Learner)
	case r.GridSearch && r.Learner != forest:
		return fmt.Errorf("the grid search is for the learner %s, not %s", forest, r.Learner)
	case r.ReplaceConstructs && len(r.Vectorizers) == 0:
		return errors.New("replacing constructs only changes n-grams, and the recipe has no vectorizer")
	}
	return nil
}

// Ablations gives the recipe without each of its parts in turn, named after what it lacks. The parts are its
// vectorizers and its feature sets. The few counts of Giménez and Paredes also go one by one, as in their paper.
func (c Catalog) Ablations(r model.Recipe) (ablations []model.Recipe) {
	add := func(name string, dropped []string) {
		without := func(names []string) []string {
			return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(dropped, name) })
		}
		a := r
		a.Name, a.Style, a.Measures, a.Vectorizers = name, without(r.Style), without(r.Measures), without(r.Vectorizers)
		if len(a.Style) < len(r.Style) || len(a.Measures) < len(r.Measures) || len(a.Vectorizers) < len(r.Vectorizers) {
			ablations = append(ablations, a)
		}
	}
	for _, name := range r.Vectorizers {
		add(name, []string{name})
	}
	for _, set := range FeatureSets {
		add(set, c.Named(set))
	}
	for _, id := range c.Named(GimenezSet) {
		if slices.Contains(r.Measures, id) {
			add(id, []string{id})
		}
	}
	return ablations
}
