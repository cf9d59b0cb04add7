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
	courses, err := readCourses(ctx, data)
	if err != nil {
		return err
	}
	file, err := cohortOf(courses...).Marshal()
	if err != nil {
		return err
	}
	return os.WriteFile(out, file, 0o644)
}

func cohortOf(courses ...course) *cohort.Cohort {
	var credits []string
	authors := make([][]cohort.Author, len(courses))
	for i, course := range courses {
		credits = append(credits, course.credit)
		for _, work := range course.works {
			authors[i] = append(authors[i], dataset.AsAuthor(work.files))
		}
	}
	c := cohort.New("students and student groups from three Java courses", authors...)
	c.Name, c.Credits = cohort.StudentsName, credits
	return c
}
