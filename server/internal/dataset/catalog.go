package dataset

import (
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model/learn"
)

// Catalog hands the features to the recipes, which know features only as data.
func Catalog() learn.Catalog {
	sets := map[measure.Source]string{measure.Biel: learn.BielSet, measure.Gimenez: learn.GimenezSet, measure.Ours: learn.OurSet}
	c := make(learn.Catalog, len(style.Features))
	for i, f := range style.Features {
		c[i] = learn.Feature{ID: f.ID, Set: sets[f.Source], Label: f.Label}
	}
	return c
}
