package class

import (
	"context"
	"maps"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// Extras are what Sum can gather on its way through a class.
type Extras struct {
	Excerpts bool
	Authors  *cohort.Builder // takes in each submission that counts; it can be nil
}

// Sum sums up the class.
func (b Batch) Sum(ctx context.Context, extras Extras) (*Summary, Notes, error) {
	summary := New(b.Cohort)
	maps.Copy(summary.FilesLeftOut, b.Strays)
	if extras.Excerpts {
		summary.excerpts = newExcerpts(b.Submissions)
	}
	type gathered struct {
		author cohort.Author
		offer  offer
	}
	notes, err := Each(ctx, b,
		func(s Submission, files []profile.Measured) (g gathered) {
			if s.LeftOut == "" && extras.Authors != nil {
				g.author = asAuthor(files)
			}
			if s.LeftOut == "" && extras.Excerpts {
				g.offer = offerOf(s, files)
			}
			return g
		},
		func(s Submission, g gathered) error {
			summary.Add(s)
			if s.LeftOut == "" && extras.Authors != nil {
				extras.Authors.Add(g.author)
			}
			if extras.Excerpts {
				summary.excerpts.add(g.offer)
			}
			return nil
		})
	summary.HandedOut = len(notes.HandedOut)
	return summary, notes, err
}

func asAuthor(files []profile.Measured) cohort.Author {
	results := make([]*analysis.Result, len(files))
	for i, file := range files {
		results[i] = file.Result
	}
	return dataset.AsAuthor(results)
}
