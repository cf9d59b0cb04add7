// Package courses reads the three public sets of students' code that the built-in statistics are measured on.
package courses

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/project"
)

// Course is one set.
type Course struct {
	Name, Credit string
	Works        []Work
}

// Work is the code of one student or group, in path order.
type Work struct {
	ID    string
	Files []*analysis.Result
}

// Read measures PR-SOCO, Menagerie without its starter code, and IR-Plag, in that order, in the folder of data sets.
func Read(ctx context.Context, data string) ([]Course, error) {
	courses := []Course{
		{Name: "PR-SOCO", Credit: "PR-SOCO at FIRE 2016, by Rangel, González, Restrepo-Calle, Montes and Rosso: github.com/Liebeck/pisco at 75d69048"},
		{Name: "Menagerie", Credit: "Menagerie, by Messer, Brown, Kölling and Shi (MIT): github.com/m-messer/Menagerie at 494dcea4"},
		{Name: "IR-Plag", Credit: "IR-Plag, by Karnalim et al., 2019 (Apache-2.0): github.com/oscarkarnalim/sourcecodeplagiarismdataset at f07e9512"},
	}
	for i, read := range []func(context.Context, string) ([]Work, error){readPRSOCO, readMenagerie, readIRPlag} {
		var err error
		if courses[i].Works, err = read(ctx, data); err != nil {
			return nil, err
		}
		if courses[i].Works == nil {
			return nil, fmt.Errorf("%s: no code of %s", data, courses[i].Name)
		}
	}
	return courses, nil
}

func readPRSOCO(ctx context.Context, data string) (works []Work, err error) {
	for _, part := range []string{"training", "test"} {
		authors, err := dataset.ReadAuthors(ctx, filepath.Join(data, "pr-soco", part), func(error) {})
		if err != nil {
			return nil, err
		}
		for _, author := range authors {
			files, err := project.Map(ctx, author.Programs, dataset.Program.Measure)
			if err != nil {
				return nil, err
			}
			works = append(works, Work{author.ID, files})
		}
	}
	return works, nil
}

func readMenagerie(ctx context.Context, data string) (works []Work, err error) {
	starter, err := project.LoadStarter(filepath.Join(data, "classroom", "starter"))
	if err != nil {
		return nil, err
	}
	for _, group := range append(glob(data, "classroom/submissions/*"), glob(data, "classroom-more/[0-9]*")...) {
		files, err := measureFolders(ctx, project.Finder{Starter: starter}, group)
		if err != nil {
			return nil, err
		}
		works = append(works, Work{filepath.Base(group), files})
	}
	return works, nil
}

// readIRPlag takes the independent solutions. A student has the same number in each task.
func readIRPlag(ctx context.Context, data string) (works []Work, err error) {
	for _, first := range glob(data, "ir-plag/case-01/non-plagiarized/*") {
		student := filepath.Base(first)
		files, err := measureFolders(ctx, project.Finder{}, glob(data, "ir-plag/case-*/non-plagiarized/"+student)...)
		if err != nil {
			return nil, err
		}
		works = append(works, Work{student, files})
	}
	return works, nil
}

func glob(data, pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(data, pattern)) // a course without a match is reported
	return paths
}

func measureFolders(ctx context.Context, finder project.Finder, folders ...string) ([]*analysis.Result, error) {
	files, err := finder.Find(ctx, folders...)
	if err != nil {
		return nil, err
	}
	return project.Map(ctx, files, project.File.Measure)
}
