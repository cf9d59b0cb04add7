// Package reliability says how steady each feature is for an author: how well its value in one half of an author's
// files agrees with its value in the other half.
package reliability

//go:generate go test -run TestTheTableIsFresh -update

// Figure is a feature's split-half reliability in one data set.
type Figure struct {
	Set         string
	Correlation float64 // Spearman's, between the two halves
	Authors     int     // whose halves both show the feature
}

// Of gives a feature's figures, one for each data set in which enough authors differ in it. A new feature has none.
func Of(featureID string) []Figure { return table[featureID] }
