package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/class"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/page"
)

func classReport(cmd *cobra.Command, flags *inputFlags, dir string, check func([]project.File) error) (string, error) {
	finder, err := flags.finder()
	if err != nil {
		return "", err
	}
	finder.Warn = func(err error) { warn(cmd, err) } // one student's settings must not stop the report
	found, err := dataset.FindClass(cmd.Context(), finder, dir)
	if err != nil {
		return "", err
	}
	var files []project.File
	for _, submission := range found.Submissions {
		files = append(files, submission.Files...)
	}
	if err := check(files); err != nil {
		return "", err
	}
	m, err := project.LoadModel(flags.model)
	if err != nil {
		return "", err
	}
	summary := class.New(m)
	summary.FilesLeftOut = found.Strays
	if err := addSubmissions(cmd, summary, found.Submissions); err != nil {
		return "", err
	}
	if summary.Submissions == 0 {
		return "", fmt.Errorf("no submission to measure in %s; with --class, each folder in it holds one student's Java files", dir)
	}
	if n := summary.FilesLeftOut.Total(); n > 0 {
		warn(cmd, "left out "+render.Plural(n, "file")+"; the page says why")
	}
	return page.Class(summary, slices.ContainsFunc(files, func(file project.File) bool { return file.Config.Starter != nil }))
}

// addSubmissions measures on all cores. It names on standard error those that are left out, as the page may not.
func addSubmissions(cmd *cobra.Command, summary *class.Summary, submissions []dataset.Submission) error {
	profiler := profile.Profiler{Model: summary.Model, NoTraits: true}
	bar := newProgress(cmd, "Measuring submissions", len(submissions))
	defer tuneForManyFiles()()
	var notes []string
	done := 0
	err := project.InOrder(cmd.Context(), submissions,
		func(submission dataset.Submission) class.Submission { return measureSubmission(profiler, submission) },
		func(work class.Submission) error {
			if reason := summary.Add(work); reason != "" {
				notes = append(notes, "left out "+submissions[done].Path+": "+reason)
			}
			done++
			bar.Set(done)
			return nil
		})
	bar.Close()
	for _, note := range notes {
		warn(cmd, note)
	}
	return err
}

// measureSubmission holds one submission's results until it has their copies, so no file is parsed twice.
func measureSubmission(profiler profile.Profiler, submission dataset.Submission) class.Submission {
	work := class.Submission{Findings: class.Counts[*feature.Rule]{}}
	results := make([]*analysis.Result, len(submission.Files))
	members := make([]profile.Member, len(submission.Files))
	for i, file := range submission.Files {
		results[i] = file.Measure()
		members[i] = profiler.Keep(file.Path, results[i])
	}
	work.Profile = profiler.Project(members)
	for i, file := range submission.Files {
		if skip := results[i].Skipped; skip != nil {
			work.Skipped = append(work.Skipped, skip.Kind)
			continue
		}
		for _, finding := range results[i].Findings(analysis.FindingOptions{Disabled: file.Config.Disable, Originals: work.Profile.Project.Originals, Path: file.Path}) {
			work.Findings[finding.Rule]++
		}
	}
	return work
}
