package model

import "slices"

// Approach says what one row of training data is.
type Approach string

// The approaches of Giménez and Paredes.
const (
	AuthorBased Approach = "author" // all of an author's code
	CodeBased   Approach = "code"   // one program; an author's estimate is the mean over programs
)

// Recipe says how a model is made.
type Recipe struct {
	Name     string   `json:"name"`
	Approach Approach `json:"approach"`
	// Style lists the features that enter as ranks, and Measures those that enter as plain values.
	Style       []string `json:"style,omitempty"`
	Measures    []string `json:"measures,omitempty"`
	Vectorizers []string `json:"vectorizers,omitempty"`
	Learner     string   `json:"learner"`
	// GridSearch chooses a forest's size and depth on held-out authors.
	GridSearch bool `json:"grid_search,omitempty"`
	// ReplaceConstructs turns loop headers and the like into one word before vectorizing.
	ReplaceConstructs bool `json:"replace_constructs,omitempty"`
	// Classes treats each score as a class, one against the rest.
	Classes bool `json:"classes,omitempty"`
}

// Needs says what a Sample must hold for this recipe.
func (r Recipe) Needs() Needs {
	text := len(r.Vectorizers) > 0
	return Needs{
		Inputs: len(r.Style) > 0,
		Values: len(r.Measures) > 0,
		Text:   text,
		Tokens: text && r.ReplaceConstructs || slices.Contains(r.Vectorizers, tokenTrigrams),
	}
}

// Instances gives the parts of a sample that each become a row.
func (r Recipe) Instances(s Sample) []Sample {
	if r.Approach == AuthorBased || len(s.Programs) <= 1 {
		return []Sample{s}
	}
	instances := make([]Sample, len(s.Programs))
	for i := range instances {
		instances[i] = s.Program(i)
	}
	return instances
}
