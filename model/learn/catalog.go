package learn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/model"
)

// Feature is a measured feature, with the names by which a user can ask for it.
type Feature struct {
	ID    string
	Set   string // one of FeatureSets
	Label string // its name in its paper, if it has one
}

// The sets that features belong to, after where they come from.
const (
	BielSet    = "biel"
	GimenezSet = "gimenez"
	OurSet     = "ours"
)

// FeatureSets lists the sets.
var FeatureSets = []string{BielSet, GimenezSet, OurSet}

// Catalog lists the features that are measured.
type Catalog []Feature

// Named gives the features that have one of the names as their id, their label or their set.
func (c Catalog) Named(names ...string) (ids []string) {
	for _, f := range c {
		if slices.ContainsFunc(names, func(name string) bool { return name != "" && (name == f.ID || name == f.Label || name == f.Set) }) {
			ids = append(ids, f.ID)
		}
	}
	return ids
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

// Choose gives a recipe's Style and Measures for the names that a user asks for.
// It lets each feature in once, so that it has one contribution.
func (c Catalog) Choose(names []string) (style, measures []string, err error) {
	for _, name := range names {
		if name == StyleSet {
			style = StyleInputs
		} else if c.Named(name) == nil {
			return nil, nil, fmt.Errorf("there is no feature or set %q: choose from %s, %s, hf1 to hf11, or an id that traitlens explain lists",
				name, StyleSet, strings.Join(FeatureSets, ", "))
		}
	}
	return style, slices.DeleteFunc(c.Named(names...), func(id string) bool { return slices.Contains(style, id) }), nil
}
