// Package reliability says how steady each feature is for an author: how well its value in one half of an author's
// files agrees with its value in the other half.
package reliability

import "math"

//go:generate go test -run TestTheTableIsFresh -update

// Figure is a feature's split-half reliability in one data set.
type Figure struct {
	Set         string
	Correlation float64 // Spearman's, between the two halves
	Authors     int     // whose halves both show the feature
}

// Of gives a feature's figures, one for each data set in which enough authors differ in it. A new feature has none.
func Of(featureID string) []Figure { return table[featureID] }

// Enough is the mean correlation from which a feature is steady. A whole project has twice the code of a half,
// so by the Spearman-Brown formula two thirds of its variance is then the author's.
const Enough = 0.5

// Mean is a feature's correlation over the data sets, in which each author counts once.
// It is not known from a single set, where it could be a fact about one course.
func Mean(featureID string) (correlation float64, known bool) {
	figures, authors := Of(featureID), 0
	if len(figures) < 2 {
		return 0, false
	}
	for _, f := range figures {
		correlation, authors = correlation+float64(f.Correlation*float64(f.Authors)), authors+f.Authors
	}
	return math.Round(100*correlation/float64(authors)) / 100, true
}

// Steady reports whether a feature follows the author more than the file.
func Steady(featureID string) bool {
	correlation, _ := Mean(featureID)
	return correlation >= Enough
}
