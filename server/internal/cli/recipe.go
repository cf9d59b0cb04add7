package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/learn"
	"github.com/traitlens/traitlens/server/internal/dataset"
)

const composeHelp = `Flags compose any other recipe. Each replaces that part of --recipe. Without --recipe, --features and
--vectorizer together name all the inputs, and the other parts are the default recipe's.`

// recipeFlags are the flags that compose a recipe.
type recipeFlags struct {
	parts    model.Recipe
	features []string
}

func (r *recipeFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	choices := func(name string, values func() []string) {
		_ = cmd.RegisterFlagCompletionFunc(name, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return values(), cobra.ShellCompDirectiveNoFileComp
		})
	}
	flags.StringVar((*string)(&r.parts.Approach), "approach", "", "a training row is all of an author's code, or one program (`author|code`)")
	flags.StringSliceVar(&r.features, "features", nil, "`NAMES` of features: style (the default recipe's inputs), biel, gimenez, ours, hf1 to hf11, any id, or none")
	flags.StringSliceVar(&r.parts.Vectorizers, "vectorizer", nil, "`NAMES` of n-gram sets: "+strings.Join(learn.VectorizerNames(), ", ")+", or none")
	flags.StringVar(&r.parts.Learner, "learner", "", "the learner's `NAME`: "+strings.Join(learn.LearnerNames(), ", "))
	flags.BoolVar(&r.parts.GridSearch, "grid-search", false, "choose a forest's size and depth on 15% of the authors")
	flags.BoolVar(&r.parts.ReplaceConstructs, "replace-constructs", false, "turn loop headers, literals and the like into one word before vectorizing")
	flags.BoolVar(&r.parts.Classes, "classes", false, "treat scores as classes, one against the rest")
	choices("recipe", learn.RecipeNames)
	choices("approach", func() []string { return []string{string(model.AuthorBased), string(model.CodeBased)} })
	choices("features", func() []string { return append([]string{learn.StyleSet}, learn.FeatureSets...) })
	choices("vectorizer", learn.VectorizerNames)
	choices("learner", learn.LearnerNames)
}

// compose gives the named recipe with the flags' changes, which it adds to the name. An empty name is the default.
func (r *recipeFlags) compose(cmd *cobra.Command, name string) (model.Recipe, error) {
	flags := cmd.Flags()
	fresh := name == "" && (flags.Changed("features") || flags.Changed("vectorizer"))
	if name == "" {
		name = learn.DefaultRecipe
	}
	recipe, err := learn.RecipeByName(name)
	if err != nil {
		return recipe, err
	}
	if fresh {
		recipe.Name, recipe.Style = "custom", nil
	}
	set := func(flag string) bool {
		if f := flags.Lookup(flag); f.Changed {
			recipe.Name += strings.TrimSuffix("+"+flag+"="+strings.Trim(f.Value.String(), "[]"), "=true")
		}
		return flags.Changed(flag)
	}
	if set("approach") {
		recipe.Approach = r.parts.Approach
	}
	if set("features") {
		if recipe.Style, recipe.Measures, err = dataset.Catalog().Choose(withoutNone(r.features)); err != nil {
			return recipe, err
		}
	}
	if set("vectorizer") {
		recipe.Vectorizers = withoutNone(r.parts.Vectorizers)
	}
	if set("learner") && recipe.Learner != r.parts.Learner {
		learner := learn.LearnerByName(r.parts.Learner)
		recipe.Learner, recipe.GridSearch, recipe.Classes = r.parts.Learner, false, learner != nil && learner.OnlyClasses
	}
	if set("grid-search") {
		recipe.GridSearch = r.parts.GridSearch
	}
	if set("replace-constructs") {
		recipe.ReplaceConstructs = r.parts.ReplaceConstructs
	}
	if set("classes") {
		recipe.Classes = r.parts.Classes
	}
	return recipe, learn.Check(recipe)
}

// withoutNone also drops repeats.
func withoutNone(names []string) (kept []string) {
	for _, name := range names {
		if name != "none" && !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}
