// Students makes the built-in cohort of that name from three public data sets.
//
//	go run ./server/internal/students DATA OUT
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/dataset/courses"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: students DATA OUT")
		os.Exit(2)
	}
	if err := generate(context.Background(), os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate(ctx context.Context, data, out string) error {
	all, err := courses.Read(ctx, data)
	if err != nil {
		return err
	}
	file, err := cohortOf(withoutResubmissions(all)...).Marshal()
	if err != nil {
		return err
	}
	return os.WriteFile(out, file, 0o644)
}

func cohortOf(all ...courses.Course) *cohort.Cohort {
	var credits []string
	authors := make([][]cohort.Author, len(all))
	for i, course := range all {
		credits = append(credits, course.Credit)
		for _, work := range course.Works {
			authors[i] = append(authors[i], dataset.AsAuthor(work.Files))
		}
	}
	c := cohort.New("students and student groups from three Java courses", authors...)
	c.Name, c.Credits = cohort.StudentsName, credits
	return c
}
