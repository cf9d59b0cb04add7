package class

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// Batch is a class to measure, a submission to a core.
type Batch struct {
	profile.Profiler
	*dataset.Class
	Progress profile.Progress
}

// Submission is one student's work, measured. It holds no text.
type Submission struct {
	Name string
	*profile.Review
	// LeftOut is why it counts for nothing in the class, in words that name no one, or "".
	LeftOut string

	strays   map[string]int
	problems []dataset.Problem
	methods  Counts[method]
}

// Notes are what the instructor should know of a class that was measured. They name students.
type Notes struct {
	Counted int // the submissions that are not left out
	// Unmeasured gives the reasons, by its name, for each that has no code to review.
	Unmeasured map[string][]string
	// Warnings has a line for each submission that is left out, in whole or in part.
	Warnings []string
	// HandedOut names the methods that look handed out. It is empty where starter code is named.
	HandedOut []string
}

// Each measures every submission. work runs on any core while the files' text is at hand, and use gets its
// results in the order of the names.
func Each[Result any](ctx context.Context, b Batch, work func(Submission, []profile.Measured) Result, use func(Submission, Result) error) (notes Notes, err error) {
	type done struct {
		Submission
		result Result
	}
	notes.Unmeasured = map[string][]string{}
	bearers, repeats := Counts[method]{}, newRepeats()
	err = eachRead(ctx, b,
		func(name string, read dataset.Work) done {
			submission, files := b.measure(name, read, repeats)
			return done{submission, work(submission, files)}
		},
		func(d done) error {
			notes.add(d.Submission)
			for m := range d.methods {
				bearers[m]++
			}
			return use(d.Submission, d.result)
		})
	notes.HandedOut = handedOut(bearers, notes.Counted)
	return notes, err
}

// eachRead reads the submissions on all cores, and holds only so much of their text at once.
func eachRead[Result any](ctx context.Context, b Batch, work func(name string, read dataset.Work) Result, use func(Result) error) error {
	room := semaphore.NewWeighted(dataset.MaxJavaBytes)
	return profile.Each(ctx, b.Progress, b.Submissions,
		func(found dataset.Submission) (result Result) {
			read := b.Read(ctx, found)
			if room.Acquire(ctx, read.Bytes) != nil {
				return result // once the context has ended, nothing is used
			}
			defer room.Release(read.Bytes)
			return work(found.Name, read)
		}, use)
}

// All measures every submission, and gives them in the order of their names.
func (b Batch) All(ctx context.Context) (all []Submission, notes Notes, err error) {
	notes, err = Each(ctx, b, func(Submission, []profile.Measured) any { return nil }, func(s Submission, _ any) error {
		all = append(all, s)
		return nil
	})
	return all, notes, err
}

func (b Batch) measure(name string, work dataset.Work, repeats *repeats) (Submission, []profile.Measured) {
	files := make([]profile.Measured, len(work.Files))
	for i, file := range work.Files {
		files[i] = repeats.measure(file)
	}
	s := Submission{Name: name, Review: b.Review(files), strays: work.Strays, problems: work.Problems}
	if s.LeftOut = s.whyLeftOut(); s.LeftOut == "" && b.Config.Starter == nil {
		s.methods = methodsOf(files)
	}
	return s, files
}

const tooLittleCode = "too little code of its own"

func (s Submission) whyLeftOut() string {
	switch {
	case s.Project.EnoughCode():
		return ""
	case len(s.problems) > 0:
		return s.problems[0].Reason
	case s.Project.CodeLines > 0:
		return tooLittleCode
	case slices.ContainsFunc(s.Files, func(f profile.ReviewedFile) bool { return f.Skipped != nil && f.Skipped.Kind == analysis.StarterCode }):
		return "nothing but starter code"
	case len(s.Files) > 0:
		return "no file that could be measured"
	}
	return "no Java code"
}

// Problems says what was left out of the submission that may hold code, file by file.
func (s Submission) Problems() (problems []string) {
	for _, problem := range s.problems {
		problems = append(problems, problem.String())
	}
	for _, file := range s.Files {
		if skip := file.Skipped; skip != nil && !profile.SkippedOnPurpose(skip) {
			problems = append(problems, file.Path+": "+skip.Error())
		}
	}
	return problems
}

func (n *Notes) add(s Submission) {
	const shown = 3
	lead, problems := "left out part of ", s.Problems()
	if len(problems) > shown {
		problems = append(problems[:shown], fmt.Sprintf("and %d more", len(problems)-shown))
	}
	if s.LeftOut == "" {
		n.Counted++
	} else if lead = "left out "; len(s.problems) == 0 {
		problems = slices.Insert(problems, 0, s.LeftOut)
	}
	if s.LeftOut != "" && s.LeftOut != tooLittleCode {
		n.Unmeasured[s.Name] = problems
	}
	if problems != nil {
		n.Warnings = append(n.Warnings, lead+s.Name+": "+strings.Join(problems, "; "))
	}
}
