package class

import (
	"context"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// Authors measures the submissions that count, as the members of a cohort.
func (b Batch) Authors(ctx context.Context) (authors []cohort.Author, notes Notes, err error) {
	notes, err = Each(ctx, b,
		func(_ Submission, files []profile.Measured) cohort.Author {
			results := make([]*analysis.Result, len(files))
			for i, file := range files {
				results[i] = file.Result
			}
			return dataset.AsAuthor(results)
		},
		func(s Submission, author cohort.Author) error {
			if s.LeftOut == "" {
				authors = append(authors, author)
			}
			return nil
		})
	return authors, notes, err
}
