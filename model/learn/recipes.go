package learn

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/model"
)

// StyleSet names StyleInputs, which enter as ranks.
const StyleSet = "style"

// DefaultRecipe is the name of the embedded model's recipe.
const DefaultRecipe = "default"

// Recipes lists the named recipes: ours, the task's two baselines, and those of the two papers.
func Recipes() []model.Recipe {
	const author, code = model.AuthorBased, model.CodeBased
	trigrams := []string{"char-trigrams", "token-trigrams"}
	upTo4, upTo6 := []string{"sublinear-1:4"}, []string{"sublinear-1:6"}
	return []model.Recipe{
		{Name: DefaultRecipe, Approach: author, Style: StyleInputs, Learner: bayesianRidge},
		{Name: "mean", Approach: author, Learner: "ridge"},
		{Name: "bow", Approach: author, Vectorizers: []string{"word-trigrams"}, Learner: "ridge"},
		{Name: "biel-handcrafted", Approach: author, Measures: bielInputs, Learner: forest, GridSearch: true},
		{Name: "biel-ngrams", Approach: author, Vectorizers: trigrams, Learner: forest, GridSearch: true},
		{Name: "biel-joint", Approach: author, Measures: bielInputs, Vectorizers: trigrams, Learner: forest, GridSearch: true},
		{Name: "prhlt-1", Approach: code, Vectorizers: upTo4, Learner: "ridge"},
		{Name: "prhlt-2", Approach: code, Vectorizers: upTo6, Learner: "ridge"},
		{Name: "prhlt-3", Approach: author, Measures: prhlt3Inputs, Vectorizers: upTo4, Learner: "ridge"},
		{Name: "prhlt-4", Approach: code, Vectorizers: upTo4, Learner: "logistic", Classes: true},
		{Name: "prhlt-5", Approach: code, Vectorizers: upTo6, Learner: "logistic", Classes: true},
	}
}

// RecipeByName finds a named recipe. Its error lists them.
func RecipeByName(name string) (model.Recipe, error) {
	recipes := Recipes()
	if i := slices.IndexFunc(recipes, func(r model.Recipe) bool { return r.Name == name }); i >= 0 {
		return recipes[i], nil
	}
	return model.Recipe{}, unknown("recipe", name, RecipeNames())
}

// RecipeNames lists the named recipes.
func RecipeNames() []string {
	return namesOf(Recipes(), func(r model.Recipe) string { return r.Name })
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
